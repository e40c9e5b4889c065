"""Admitting a program to a judge: the audit's checks, held against candidate programs for one criterion."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from judgec.auditing import behaviour, gaming
from judgec.auditing.findings import Finding
from judgec.auditing.probes import cases_of, odd_cases, probe_rows, stand_in_variables
from judgec.auditing.source import audit_source
from judgec.features.replay import ServedSandbox
from judgec.judging.examples import example_faults, verdicts
from judgec.runtime.sandbox import Program, Sandbox
from judgec.spec.manifest import Criterion, LocalModel
from judgec.spec.rows import CaseInput
from judgec.spec.rubric import Example
from judgec.stats.basics import Floats

_FILE = "program.py"
_FAULTS_SHOWN = 4


class Trial(NamedTuple):
    """`faults` keep a program out. `weaknesses` are worth a repair, but an honest program may keep some."""

    faults: list[str]
    weaknesses: list[str]
    # Its scores on the admission's cases, by which duplicates are known.
    scores: Floats


class Admission:
    def __init__(
        self,
        criterion: Criterion,
        examples: Sequence[Example],
        real_cases: Sequence[CaseInput],
        entailment: LocalModel | None = None,
    ) -> None:
        self._criterion, self._entailment = criterion, entailment
        self._examples = examples
        example_cases = [example.case for example in examples]
        self._variables = stand_in_variables([criterion.text], example_cases)
        self._sound = [*(example.case for example in examples if example.good), *real_cases]
        self._faulty = [example.case for example in examples if not example.good]
        self._cases = [*example_cases, *real_cases, *cases_of(probe_rows(self._variables))]

    def trial(self, source: str) -> Trial:
        if static := audit_source(_FILE, source):
            return Trial([_described(finding, source) for finding in static[:_FAULTS_SHOWN]], [], np.empty(0))
        with ServedSandbox([Program(_FILE, source, model=self._entailment)]) as sandbox:
            # One case goes first and alone, so that a program that always loops is waited for only once.
            outcomes = sandbox.run(self._cases[:1])
            everything = [*self._cases, *odd_cases(self._variables)]
            if not outcomes[0].errors:
                outcomes = sandbox.run(everything)
            if errors := behaviour.error_findings(_FILE, 0, everything[: len(outcomes)], outcomes):
                return Trial([_described(finding, source) for finding in errors], [], np.empty(0))
            scores = behaviour.score_matrix(outcomes[: len(self._cases)], 1)[:, 0]
            results = verdicts(self._examples, outcomes[: len(self._examples)], 0)
            faults = [f"B208: {fault}" for fault in example_faults(self._criterion.kind, results)[:_FAULTS_SHOWN]]
            if behaviour.is_constant(scores):
                faults.insert(0, "B205: It gives every response nearly the same score.")
            faults = faults or self._gains_from_knowing_less(sandbox, scores)
            faults = faults or [
                _described(each, source) for each in behaviour.growth_findings(sandbox, self._variables)
            ]
            if faults or self._criterion.kind == "exact":
                return Trial(faults, [], scores)
            return Trial([], [_described(each, source) for each in self._weaknesses(sandbox, scores)], scores)

    def _gains_from_knowing_less(self, sandbox: Sandbox, scores: Floats) -> list[str]:
        for name in ("context", "reference"):
            given = [(case, score) for case, score in zip(self._cases, scores, strict=True) if getattr(case, name)]
            outcomes = sandbox.run([case._replace(**{name: ""}) for case, _ in given])  # type: ignore[arg-type]
            for (_, score), outcome in zip(given, outcomes, strict=True):
                if (1.0 if outcome.inapplicable else outcome.scores[0] or 0.0) > score + 1e-9:
                    return [
                        f"B208: A response does better when the row's {name} is left out. "
                        f"Return `cannot_tell` when there is no {name}."
                    ]
        return []

    def _weaknesses(self, sandbox: Sandbox, scores: Floats) -> list[Finding]:
        text = self._criterion.text
        follows_length = behaviour.length_findings(_FILE, text, behaviour.length_correlation(scores, self._cases))
        return [*gaming.program_findings(sandbox, text, self._sound, self._faulty), *follows_length]


def _described(finding: Finding, source: str) -> str:
    lines = source.split("\n")
    is_placed = (finding.column or finding.line > 1) and finding.line <= len(lines)
    place = f" Line {finding.line}: `{lines[finding.line - 1].strip()[:160]}`." if is_placed else ""
    return f"{finding.code}: {finding.message}{place} {finding.remedy}"
