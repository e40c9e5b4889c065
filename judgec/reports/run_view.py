"""The summary that follows a run."""

from typing import TYPE_CHECKING

from judgec.judging.judge import Judge
from judgec.judging.tally import Tally
from judgec.reports.console import console, plain, say, table
from judgec.runtime.lockdown import SYSTEM_LAYERS

if TYPE_CHECKING:
    from judgec.running.certified import Certificate
    from judgec.running.job import Finished

_GAPS_SHOWN = 8


def print_run(judge: Judge, finished: "Finished", layers: tuple[str, ...], certificate: "Certificate | None") -> None:
    tally, seconds = finished.tally, finished.seconds
    if any(mean.count for mean in tally.criteria.values()):
        criteria = table("criterion", "kind", ">mean", ">scored", ">does not apply", ">cannot tell", ">broke rule")
        kinds = {criterion.id: criterion.kind for criterion in judge.manifest.criteria}
        for name, mean in tally.criteria.items():
            counts = (tally.not_applicable[name], tally.unscored[name], tally.broken[name])
            scored = f"{mean.count / tally.responses:.0%}"
            criteria.add_row(
                plain(name),
                kinds.get(name),
                _number(mean.value),
                scored,
                *(f"{each:,}" * bool(each) for each in counts),
            )
        console(stderr=True).print(criteria)
    print_totals(tally, f"{judge.name} ({judge.hash[:12]})", f"; {seconds:.1f} s, {tally.rows / seconds:,.0f} rows/s")
    if certificate:
        print_certificate(certificate)
    elif finished.has_teacher:
        say("decided by", "programs {programs:,}, the model {llm:,}, both {both:,}".format_map(tally.decided_by))
    elif tally.unscored:
        say("note", "Add --model to have an LLM decide what the programs cannot tell.")
    print_layers(layers)
    if finished.by_program:
        _print_profile(judge, finished)


def print_totals(tally: Tally, judge: str, speed: str = "") -> None:
    counts = ", ".join(f"{tally.statuses[status]:,} {status}" for status in ("ok", "abstain", "error"))
    say("judged", f"{tally.rows:,} rows with {judge}: {counts}{speed}")
    if tally.winners:
        flips = f"; the two orders disagreed on {tally.orders_disagree:,}" * bool(tally.orders_disagree)
        say("winners", ", ".join(f"{side} {tally.winners[side]:,}" for side in ("a", "b", "tie")) + flips)
    elif tally.score.count:
        say("mean score", f"{_number(tally.score.value)} over the {tally.score.count:,} scored responses")
    if tally.verdicts:
        say("verdicts", ", ".join(f"{tally.verdicts[each]:,} {each}" for each in ("pass", "fail", "cannot tell")))
    for name, fault in list(tally.first_faults.items())[:_GAPS_SHOWN]:
        say("first failure", f"{name} in {fault}")
    for name, count in tally.unscored.most_common(_GAPS_SHOWN):
        rule = ", so that rule went unchecked" * (name in tally.unchecked)
        say("cannot tell", f"{name} on {count:,} of {tally.responses:,} responses{rule}: {tally.first_why[name]}")
    for note, count in tally.notes.items():
        say("warning", f"{count:,} of the rows: {note}")
    if tally.rows_with_errors:
        say(
            "warning",
            "\n  ".join([f"{tally.rows_with_errors:,} rows had errors. The first:", *tally.first_errors.values()]),
        )


def certificate_lines(certificate: "Certificate") -> list[tuple[str, str]]:
    own = certificate
    promise = f"at least {100 * own.agreement:g}% of these {own.rows:,} verdicts equal those of {own.teacher}"
    if own.is_met:
        lines = [("certified", f"With probability {100 * (1 - own.risk):g}%, {promise}.")]
    else:
        lines = [("not certified", f"The promise that {promise} is not met: {own.shortfall}.")]
    spent = f"{own.calls:,} made for {own.sent:,} rows, {own.sampled:,} of them drawn at random for the certificate"
    saved = own.calls_without_programs - own.calls
    lines.append(
        ("calls", spent + f"; {saved:,} of {own.calls_without_programs:,} saved ({own.saved:.0%})" * own.is_met)
    )
    if own.compile_calls and own.is_met:
        net = saved - own.compile_calls
        outcome = (
            f"{net:,} are saved ({own.saved_with_compile:.0%})" if net >= 0 else f"{-net:,} are still to be won back"
        )
        lines.append(("with the compile", f"Counting its {own.compile_calls:,} other calls too, {outcome}."))
    return lines


def print_certificate(certificate: "Certificate") -> None:
    for heading, message in certificate_lines(certificate):
        say(heading, message)
    if not certificate.is_met:
        say("note", "The rows that were not sent are marked unsettled. Finished calls cost nothing on another run.")


def print_layers(layers: tuple[str, ...]) -> None:
    missing = [layer for layer in SYSTEM_LAYERS if layer not in layers]
    say("sandbox", ", ".join(layers) + (f". Not on this system: {', '.join(missing)}" if missing else ""))


def _print_profile(judge: Judge, finished: "Finished") -> None:
    total = sum(finished.by_program.values()) or 1.0
    times = table("program", ">µs per response", ">share", title="CPU time by program")
    for position, seconds in sorted(finished.by_program.items(), key=lambda item: -item[1]):
        name = judge.sandbox.programs[position].name
        times.add_row(plain(name), f"{1e6 * seconds / finished.tally.responses:,.1f}", f"{seconds / total:.0%}")
    console(stderr=True).print(times)
    say("note", "Shared analysis, such as splitting sentences, is charged to the first program that asks for it.")


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
