"""The summary that follows a run."""

from judgec.judging.judge import Judge
from judgec.judging.tally import Tally
from judgec.reports.console import console, plain, say, table
from judgec.runtime.lockdown import SYSTEM_LAYERS


def print_run(judge: Judge, tally: Tally, seconds: float) -> None:
    out = console(stderr=True)
    if tally.criteria:
        criteria = table("criterion", "kind", ">mean", ">scored", ">broke rule")
        kinds = {criterion.id: criterion.kind for criterion in judge.manifest.criteria}
        for name, mean in tally.criteria.items():
            scored = f"{mean.count / tally.responses:.0%}"
            criteria.add_row(plain(name), kinds.get(name), _number(mean.value), scored, f"{tally.broken[name] or ''}")
        out.print(criteria)
    counts = ", ".join(f"{tally.statuses[status]:,} {status}" for status in ("ok", "abstain", "error"))
    speed = f"{seconds:.1f} s, {tally.rows / seconds:,.0f} rows/s"
    say("judged", f"{tally.rows:,} rows with {judge.name} ({judge.hash[:12]}): {counts}; {speed}")
    if tally.winners:
        say("winners", ", ".join(f"{side} {tally.winners[side]:,}" for side in ("a", "b", "tie")))
    elif tally.score.count:
        say("mean score", f"{_number(tally.score.value)} over the {tally.score.count:,} scored responses")
    for name, count in tally.unchecked.items():
        remedy = "Add --model to have an LLM decide it."
        say("warning", f"The rule {name} went unchecked on {count:,} responses.", remedy)
    if tally.rows_with_errors:
        say("warning", "\n  ".join([f"{tally.rows_with_errors:,} rows had errors. The first:", *tally.first_errors]))
    print_layers(judge.sandbox.layers)


def print_layers(layers: tuple[str, ...]) -> None:
    missing = [layer for layer in SYSTEM_LAYERS if layer not in layers]
    say("sandbox", ", ".join(layers) + (f". Not on this system: {', '.join(missing)}" if missing else ""))


def print_profile(judge: Judge, tally: Tally) -> None:
    total = sum(tally.seconds.values()) or 1.0
    times = table("program", ">µs per response", ">share", title="CPU time by program")
    for position, seconds in sorted(tally.seconds.items(), key=lambda item: -item[1]):
        name = judge.sandbox.programs[position].name
        times.add_row(plain(name), f"{1e6 * seconds / tally.responses:,.1f}", f"{seconds / total:.0%}")
    console(stderr=True).print(times)
    say("note", "Shared analysis, such as splitting sentences, is charged to the first program that asks for it.")


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
