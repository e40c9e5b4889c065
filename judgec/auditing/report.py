"""The audit of a whole judge."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from judgec.auditing import behaviour
from judgec.auditing.behaviour import Behaviour
from judgec.auditing.dodging import audit_dodging
from judgec.auditing.findings import Check, Finding
from judgec.auditing.gaming import GAMEABLE, Gaming, audit_gaming, gaming_findings
from judgec.auditing.probes import cases_of, odd_cases, probes_for, sample_rows, stand_in_variables
from judgec.auditing.rules import RULES
from judgec.auditing.rules.policy_violation import PolicyViolation
from judgec.auditing.source import audit_source
from judgec.auditing.summary import ProgramSummary, summarize
from judgec.judging.examples import failed_examples
from judgec.judging.judge import Judge
from judgec.spec.bundle import EXAMPLES_FILE, MANIFEST_FILE, WHOLE_RUBRIC
from judgec.spec.errors import JudgecError
from judgec.spec.rows import Row
from judgec.stats.basics import Floats

AUDIT_FORMAT = 1

STALE = Check(
    "J401",
    "warning",
    "stale weights",
    "The programs or the kit have changed since the weights were fitted, so the weights and `p_a` may be wrong.",
    "Run `judgec fit` again.",
)
UNCHECKED = Check(
    "J402",
    "warning",
    "criterion without a program",
    "Nothing checks this criterion, so it abstains and the score says nothing about it.",
    "Run with --model to have an LLM decide it, or reword it as something that code can check.",
)
MISORDERS = Check(
    "J403",
    "warning",
    "misorders the rubric's examples",
    "The judge gives one of the rubric's bad examples at least the score of a good one.",
    "Add the criterion that tells them apart.",
)
CHECKS = {
    check.code: check
    for check in (*(rule.CHECK for rule in RULES), *behaviour.CHECKS, GAMEABLE, STALE, UNCHECKED, MISORDERS)
}

_MOSTLY = 0.98


@dataclass(frozen=True)
class Audit:
    judge: str
    judge_hash: str
    # What the behaviour and gaming figures were measured on.
    measured_on: str
    findings: list[Finding]
    programs: list[ProgramSummary]
    behaviour: list[Behaviour]
    gaming: list[Gaming]
    sandbox: tuple[str, ...]

    def count(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def to_dict(self) -> dict[str, Any]:
        return {"format": AUDIT_FORMAT, **asdict(self)}


def audit(judge: Judge, data: Iterable[Row] | None = None) -> Audit:
    """Audit source, behaviour and gaming, on a sample of `data` or else on the built-in probes."""
    bundle = judge.bundle
    findings = [finding for file, text in bundle.sources.items() for finding in audit_source(file, text)]
    refused = {finding.file for finding in findings if finding.code == PolicyViolation.CHECK.code}
    rows = [] if data is None else sample_rows(data)
    if data is not None and not rows:
        raise JudgecError("The data has no readable row.", "Check it with `judgec run`, or audit without --data.")
    texts = [*(criterion.text for criterion in bundle.manifest.criteria), *bundle.sources.values()]
    variables = stand_in_variables(texts, [*(test.example.case for test in bundle.tests), *cases_of(rows[:1])])
    rows = rows or probes_for(bundle.sources.values(), variables)

    cases = cases_of(rows)
    everything = [*cases, *(test.example.case for test in bundle.tests), *odd_cases(variables)]
    outcomes = judge.sandbox.run(everything)
    files = [program.name for program in judge.sandbox.programs]
    figures = [behaviour.measure(file, at, cases, outcomes[: len(cases)]) for at, file in enumerate(files)]
    observed = [
        each for at, file in enumerate(files) for each in behaviour.error_findings(file, at, everything, outcomes)
    ]
    # The probes may never meet what a program looks for, so without data its examples count too.
    evidence = outcomes[: len(cases) + (len(bundle.tests) if data is None else 0)]
    observed += _pattern_findings(judge, figures, behaviour.score_matrix(evidence, len(files)), data is not None)
    for file, faults in failed_examples(bundle, judge.sandbox).items():
        observed.append(behaviour.FAILS_EXAMPLES.finding(file, f"{faults[0]} ({len(faults)} such in all)."))
    observed += behaviour.growth_findings(judge.sandbox, variables)
    findings += [finding for finding in observed if finding.file not in refused]

    effects = audit_gaming(judge, rows) if len(refused) < len(files) else []
    effects += audit_dodging(judge)
    findings += [*gaming_findings(effects), *_judge_findings(judge)]
    measured_on = f"{len(cases)} {'built-in probes' if data is None else 'responses from the data'}"
    layers = judge.sandbox.layers
    return Audit(judge.name, judge.hash, measured_on, findings, summarize(bundle), figures, effects, layers)


def _pattern_findings(judge: Judge, figures: Sequence[Behaviour], scores: Floats, on_data: bool) -> Iterator[Finding]:
    owners = [criterion for criterion in judge.manifest.criteria for _ in criterion.programs]
    for position, (criterion, figure) in enumerate(zip(owners, figures, strict=True)):
        column, file = scores[:, position], figure.file
        is_exact = criterion.kind == "exact"
        never_scored = not (column == column).any()
        if figure.abstained >= _MOSTLY and (on_data or never_scored):
            yield behaviour.ABSTAINS.finding(file, f"It abstained on {figure.abstained:.0%} of the responses.")
        elif behaviour.is_constant(column) and (on_data or not is_exact):
            finding = behaviour.CONSTANT.finding(file, "It gave every response nearly the same score.")
            # Every response may really meet, or miss, an exact criterion.
            yield replace(finding, severity="note") if is_exact else finding
        if is_exact:
            continue
        yield from behaviour.length_findings(file, criterion.text, figure.length_correlation)
        for earlier in range(position):
            if behaviour.are_duplicates(scores[:, earlier], column):
                yield behaviour.DUPLICATE.finding(file, f"It orders responses as {figures[earlier].file} does.")
                break


def _judge_findings(judge: Judge) -> Iterator[Finding]:
    if judge.bundle.weights_are_stale:
        yield STALE.finding(MANIFEST_FILE, "The programs or the kit changed after the weights were fitted.")
    for criterion in judge.manifest.criteria:
        if not criterion.programs:
            yield UNCHECKED.finding(MANIFEST_FILE, f"Nothing checks {criterion.id}: {criterion.text!r}.")
    examples = [test.example for test in judge.bundle.tests if test.criterion == WHOLE_RUBRIC]
    scored = list(zip(examples, judge.score_cases([example.case for example in examples]), strict=True))
    good = [result.score for example, result in scored if example.good and result.score is not None]
    bad = [result.score for example, result in scored if not example.good and result.score is not None]
    if good and bad and max(bad) >= min(good):
        yield MISORDERS.finding(EXAMPLES_FILE, f"A bad example scores {max(bad):.2f}, and a good one {min(good):.2f}.")
