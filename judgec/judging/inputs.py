"""The inputs that a judge's programs read, and telling a user whose rows lack them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from judgec.judging.tool_names import ToolNames
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError, warn
from judgec.spec.rows import Row
from judgec.spec.traces import program_scope

# `case.source` is the context, but makes do with the prompt.
_READS = {"context": r"\.context\b", "reference": r"\.references?\b", "source": r"\.source\b", "vars": r"\.vars\b"}
_READS |= {"prompt": r"\.(?:prompt|gist)\b", "tests": r"\.tests\b"}
_READS |= {"entailment": r"\bentailments?\(", "shared words": r"\bword_support\(", "code": r"\brun_tests\b"}
_COLUMNS_SHOWN = 12


def readers(bundle: Bundle, name: str) -> list[str]:
    """The criteria with a program that reads this field of a case."""
    return [
        each.id
        for each in bundle.manifest.criteria
        if any(re.search(_READS[name], bundle.sources[entry.file]) for entry in each.programs)
    ]


def watching_inputs(bundle: Bundle, rows: Iterable[Row], unused: Sequence[str]) -> Iterator[Row]:
    """The rows. If none of them has an input that the judge reads, a warning follows the last."""
    wanted = {name: readers(bundle, name) for name in ("context", "reference", "tests")}
    # A judge with a card was measured on rows that may have had no context, and a change from those is told as drift.
    wanted["context"] = wanted["context"] or (readers(bundle, "source") if unused and not bundle.card_text else [])
    missing, any_read = [name for name, criteria in wanted.items() if criteria], False
    with_earlier_turns = with_rubrics = 0
    tools = ToolNames(bundle)
    for row in rows:
        if missing and not row.problem:
            missing, any_read = [name for name in missing if not _has(row, name)], True
        if row.traces and row.shape == "single" and (trace := row.traces[0]) and not trace.every_turn:
            with_earlier_turns += any(trace.said[:-1])
        with_rubrics += row.rubric is not None
        tools.see(row)
        yield row
    tools.warn()
    if with_rubrics and not bundle.manifest.per_row:
        warn(f"{with_rubrics:,} of the rows have their own rubric, which only the judge `checklist` uses.")
    if with_earlier_turns and any(not program_scope(source) for source in bundle.sources.values()):
        warn(
            f"In {with_earlier_turns:,} conversation{'s' * (with_earlier_turns > 1)}, the text of earlier assistant "
            "turns was not judged. Give --turns all to judge every turn."
        )
    for name in missing if any_read else ():
        columns = f"These columns are not used: {', '.join(unused[:_COLUMNS_SHOWN])}. " if unused else ""
        warn(
            f"No row has {'a ' * (name != 'tests')}{name},"
            f" which the judge reads for {', '.join(wanted[name])}. {columns}"
            f"Add it, or name its column, as in --map {name}=COLUMN."
        )


def _has(row: Row, name: str) -> bool:
    results = (call["result"] for trace in row.traces if trace and name == "context" for call in trace.calls)
    return bool(getattr(row, name) or any(results))


def check_code_may_run(bundle: Bundle, is_allowed: bool, *, needs_all: bool = False) -> None:
    """Says why code will not be run: as an error if the judge does nothing else, or if every criterion is needed."""
    if not (running := readers(bundle, "code")):
        return
    if is_allowed:
        from judgec.features.code_runner import check_machine

        check_machine()
        return
    problem = f"Nothing is run for {', '.join(running)}: the code in a response is run only when you allow it."
    remedy = "Give --run-code to run it in a sandbox."
    if needs_all or len(running) == len(bundle.manifest.criteria):
        raise JudgecError(problem, remedy)
    warn(f"{problem} {remedy}")


def check_can_change(bundle: Bundle) -> None:
    if bundle.manifest.per_row:
        raise JudgecError(
            f"{bundle.manifest.name} takes its criteria and weights from each row, so it has none to fit or edit.",
            "Measure it with `judgec eval`, and choose its mark with --pass-mark.",
        )


def warn_of_ambiguity(criteria: Iterable[str]) -> None:
    warn(
        f"{', '.join(criteria)} gave no score. A judge of format 1 cannot say whether that means “not applicable” or "
        "“cannot tell”, so it is treated as it always was. Compile it again to have the two told apart."
    )
