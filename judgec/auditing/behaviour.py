"""What programs do when they run: errors, abstention, constancy, length, duplicates and growth."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from judgec.auditing.clock import SET_ASIDE
from judgec.auditing.findings import Check, Finding
from judgec.auditing.probes import long_cases
from judgec.runtime.sandbox import Outcome, Sandbox
from judgec.spec.rows import CaseInput
from judgec.stats.agreement import spearman
from judgec.stats.basics import Floats

RAISES = Check(
    "B201",
    "error",
    "fails when run",
    "The program raised an error or hit a limit. Its cell is lost on such rows, and so is the row if no other program "
    "of the criterion works.",
    "Mend the program. Return None for input that it cannot judge.",
)
HIDES = Check(
    "B202",
    "error",
    "hides an error",
    "A blanket `except` caught an error, so the score is a fallback and not a measurement.",
    "Mend the error, and remove the blanket `except`.",
)
OUT_OF_RANGE = Check(
    "B203",
    "error",
    "score out of range",
    "A program returns a number from 0 to 1, or None. Anything else counts as an error.",
    "Scale the score with `ramp`, `saturate` or `clamp`.",
)
ABSTAINS = Check(
    "B204",
    "warning",
    "nearly always abstains",
    "The program has almost no say. Often the rows lack the reference, context or variable that it needs.",
    "Check that the rows have what it reads, or remove it.",
)
CONSTANT = Check(
    "B205",
    "warning",
    "near-constant output",
    "A program that gives nearly every response the same score tells them apart no better than none.",
    "Change its thresholds to suit real responses, or remove it.",
)
LENGTH = Check(
    "B206",
    "warning",
    "measures length",
    "Its scores follow the length of the response, although its criterion is not about length. Padding or cutting "
    "will move it.",
    "Use a rate or a share in place of a count.",
)
DUPLICATE = Check(
    "B207",
    "warning",
    "duplicate",
    "Two programs that order responses alike count one opinion twice.",
    "Remove one, or give it a different approach.",
)
FAILS_EXAMPLES = Check(
    "B208",
    "error",
    "fails its examples",
    "A judge's examples are its tests. An exact program must get each right; a proxy must order most of them rightly.",
    "Mend the program, or correct the example in examples.jsonl.",
)
SUPERLINEAR = Check(
    "B209",
    "warning",
    "time grows faster than the text",
    "A long response will run into the time limit, which a policy in training can exploit.",
    "Avoid comparing every piece with every other, and patterns that rescan the text from each position.",
)
CHECKS = (RAISES, HIDES, OUT_OF_RANGE, ABSTAINS, CONSTANT, LENGTH, DUPLICATE, FAILS_EXAMPLES, SUPERLINEAR)

_FOLLOWS_LENGTH = 0.9
_ABOUT_LENGTH = re.compile(
    r"(?i)\b(words?|length|long|short|brief|concise|characters?|sentences?|detail|complete|thorough|depth|develop)"
)
_SHORT_CHARS, _LONG_CHARS = 8_000, 128_000
# Linear time makes the long text 16 times slower and quadratic time 256; noise stays well clear of this.
_SUSPECT_RATIO, _SUSPECT_SECONDS = 80, 0.25
_FEWEST_TO_COMPARE = 8
_SHOWN_CHARS = 60


@dataclass(frozen=True)
class Behaviour:
    """One program's figures on the audited responses."""

    file: str
    errors: int
    hidden_errors: int
    abstained: float
    spread: float | None
    length_correlation: float | None


def score_matrix(outcomes: Sequence[Outcome], width: int) -> Floats:
    """Cases by programs, with NaN where there is no score."""
    return np.array([outcome.scores for outcome in outcomes], dtype=float).reshape(len(outcomes), width)


def measure(file: str, position: int, cases: Sequence[CaseInput], outcomes: Sequence[Outcome]) -> Behaviour:
    scores = np.array([outcome.scores[position] for outcome in outcomes], dtype=float)
    scored = scores[~np.isnan(scores)]
    errors = sum(position in outcome.errors for outcome in outcomes)
    return Behaviour(
        file,
        errors,
        sum(position in outcome.caught for outcome in outcomes),
        (len(scores) - len(scored) - errors) / len(scores),
        float(scored.std()) if len(scored) else None,
        length_correlation(scores, cases),
    )


def length_correlation(scores: Floats, cases: Sequence[CaseInput]) -> float | None:
    return spearman(scores, np.array([len(case.response) for case in cases], dtype=float))


def length_findings(file: str, criterion: str, correlation: float | None) -> Iterator[Finding]:
    if correlation and abs(correlation) >= _FOLLOWS_LENGTH and not _ABOUT_LENGTH.search(criterion):
        yield LENGTH.finding(file, f"Its rank correlation with length is {correlation:+.2f}.")


def error_findings(
    file: str, position: int, cases: Sequence[CaseInput], outcomes: Sequence[Outcome], counted: str = ""
) -> list[Finding]:
    """One finding for each kind of failure, with its first instance. `counted` says what the cases are."""
    by_check: dict[Check, list[tuple[str, CaseInput]]] = {}
    for case, outcome in zip(cases, outcomes, strict=True):
        if why := outcome.errors.get(position):
            by_check.setdefault(OUT_OF_RANGE if why.startswith("returned ") else RAISES, []).append((why, case))
        elif why := outcome.caught.get(position):
            by_check.setdefault(HIDES, []).append((why, case))
    findings = []
    for check, instances in by_check.items():
        why, case = instances[0]
        line = re.search(r" at line (\d+)", why)
        shown = opening(case.response)
        verb = "Hid an error" if check is HIDES else "Failed"
        message = f"{verb} on {len(instances)} of {len(cases)} responses{counted}. On {shown!r}: {why}."
        findings.append(check.finding(file, message, int(line[1]) if line else 1))
    return findings


def opening(response: str) -> str:
    return response[:_SHOWN_CHARS] + "..." * (len(response) > _SHOWN_CHARS)


def is_constant(scores: Floats) -> bool:
    """Whether the scores that there are hardly differ."""
    scored = scores[~np.isnan(scores)]
    return len(scored) > 1 and float(np.ptp(scored)) < 0.05


def are_duplicates(first: Floats, second: Floats) -> bool:
    """Whether two programs score nearly the same cases, in nearly the same order."""
    both, either = ~np.isnan(first) & ~np.isnan(second), ~np.isnan(first) | ~np.isnan(second)
    if both.sum() < max(_FEWEST_TO_COMPARE, 0.9 * either.sum()):
        return False
    return (spearman(first, second) or 0.0) > 0.995


def growth_findings(sandbox: Sandbox, variables: Mapping[str, Any] | None) -> Iterator[Finding]:
    short = sandbox.run(long_cases(_SHORT_CHARS, variables), timed=True)
    long = sandbox.run(long_cases(_LONG_CHARS, variables), timed=True)
    for position, program in enumerate(sandbox.programs):
        for kind, before, after in zip(("prose", "text without spaces"), short, long, strict=True):
            timed_out = any(why in after.errors.get(position, "") for why in ("time limit", SET_ASIDE))
            bound = max(_SUSPECT_SECONDS, _SUSPECT_RATIO * before.seconds.get(position, 0.0))
            if timed_out or after.seconds.get(position, 0.0) > bound:
                # No timings in the message: it goes into repair requests, which must repeat to be cached.
                yield SUPERLINEAR.finding(program.name, f"On long {kind}, its time grows much faster than the length.")
                break
