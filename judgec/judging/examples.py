"""Running a judge's examples, which are its tests."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from judgec.features.replay import NEEDS_RUN_CODE
from judgec.judging.combine import RULE_MET_FROM
from judgec.runtime.sandbox import Outcome, Sandbox
from judgec.spec.bundle import Bundle
from judgec.spec.rubric import Example, Kind

# An estimate may miss an example or two; a decision may not.
PROXY_MIN_ORDERED = 0.8
_SHOWN_CHARS = 160


class Verdict(NamedTuple):
    example: Example
    score: float | None
    error: str | None


def verdicts(examples: Sequence[Example], outcomes: Sequence[Outcome], position: int) -> list[Verdict]:
    pairs = zip(examples, outcomes, strict=True)
    return [Verdict(example, outcome.scores[position], outcome.errors.get(position)) for example, outcome in pairs]


def example_faults(kind: Kind, results: Sequence[Verdict]) -> list[str]:
    """Why one program does not pass its criterion's examples; empty if it does."""
    if errors := [f"On {_shown(result)} it failed: {result.error}" for result in results if result.error]:
        return errors
    if kind == "exact":
        return [
            f"It gave {result.score} to the {'passing' if result.example.good else 'failing'} example {_shown(result)}"
            for result in results
            if result.score is None or (result.score >= RULE_MET_FROM) != result.example.good
        ]
    return _ordering_faults(results)


def failed_examples(bundle: Bundle, sandbox: Sandbox) -> dict[str, list[str]]:
    """The faults of each program that fails its criterion's examples."""
    failures = {}
    positions = {program.name: position for position, program in enumerate(sandbox.programs)}
    for criterion in bundle.manifest.criteria:
        examples = [test.example for test in bundle.tests if test.criterion == criterion.id]
        outcomes = sandbox.run([example.case for example in examples])
        # Examples that need code to be run say nothing while that is not allowed.
        were_run = [NEEDS_RUN_CODE not in outcome.reasons.values() for outcome in outcomes]
        examples, outcomes = list(compress(examples, were_run)), list(compress(outcomes, were_run))
        for entry in criterion.programs:
            results = verdicts(examples, outcomes, positions[entry.file])
            # Labelled rows outrank examples: a program that they chose need only run.
            results = [each for each in results if each.error or not entry.chosen_by_rows]
            if faults := example_faults(criterion.kind, results):
                failures[entry.file] = faults
    return failures


def _ordering_faults(results: Sequence[Verdict]) -> list[str]:
    """Good examples must outscore bad ones for the same prompt, or for any prompt if none is shared."""
    everything = [(good, bad) for good in results if good.example.good for bad in results if not bad.example.good]
    pairs = [(good, bad) for good, bad in everything if good.example.case.prompt == bad.example.case.prompt]
    pairs = pairs or everything
    scored = [
        (good, bad, good.score - bad.score) for good, bad in pairs if good.score is not None and bad.score is not None
    ]
    if 2 * len(scored) < len(pairs):
        return [f"It abstained on {_shown(result)}" for result in results if result.score is None]
    # A program that looks for one kind of fault rightly ties on examples of other kinds.
    credit = sum(1.0 if gap > 0 else 0.5 if gap == 0 else 0.0 for _, _, gap in scored)
    if credit >= PROXY_MIN_ORDERED * len(scored):
        return []
    return [
        f"It gave {good.score:.3f} to the good example {_shown(good)} and {bad.score:.3f} to the bad one {_shown(bad)}"
        for good, bad, gap in scored
        if gap <= 0
    ]


def _shown(result: Verdict) -> str:
    response = result.example.case.response
    return repr(response if len(response) <= _SHOWN_CHARS else response[:_SHOWN_CHARS] + "...")
