"""The audit of a whole judge."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from judgec.auditing import behaviour
from judgec.auditing.behaviour import Behaviour
from judgec.auditing.clock import OutOfTime, TimedSandbox
from judgec.auditing.dodging import audit_dodging
from judgec.auditing.findings import Check, Finding
from judgec.auditing.gaming import GAMEABLE, Gaming, audit_gaming, gaming_findings
from judgec.auditing.listing import audit_listing
from judgec.auditing.probes import cases_of, odd_cases, probes_for, sample_rows, stand_in_variables
from judgec.auditing.rules import RULES
from judgec.auditing.rules.policy_violation import PolicyViolation
from judgec.auditing.source import audit_source
from judgec.auditing.summary import ProgramSummary, summarize
from judgec.auditing.tricks import Family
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
INCOMPLETE = Check(
    "J404",
    "warning",
    "incomplete audit",
    "A program was too slow to probe, or the audit ran out of time. What it skipped was not checked.",
    "Mend any slow program, or allow more time with --seconds.",
)
CHECKS = {
    check.code: check
    for check in (*(rule.CHECK for rule in RULES), *behaviour.CHECKS, GAMEABLE, STALE, UNCHECKED, MISORDERS, INCOMPLETE)
}

DEFAULT_SECONDS = 30.0
# The rest is for starting up and reporting.
_WORKING_SHARE = 0.8
_FEWEST_ROWS, _RUNS_OF_EACH_ROW, _QUICK_SECONDS = 10, 50, 0.01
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
    skipped: list[str]
    # Responses by programs.
    scores: list[list[float | None]]

    @property
    def worst(self) -> Gaming | None:
        """The trick that gained most, of those that the rubric does not ask for."""
        gaining = [each for each in self.gaming if each.verdict in ("gamed", "resists") and each.mean_gain > 0]
        return max(gaining, key=lambda each: (each.rise, each.mean_gain), default=None)

    def count(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def to_dict(self) -> dict[str, Any]:
        return {"format": AUDIT_FORMAT, **{key: each for key, each in asdict(self).items() if key != "scores"}}


def audit(
    judge: Judge,
    data: Iterable[Row] | None = None,
    *,
    seconds: float = DEFAULT_SECONDS,
    proposed: Sequence[Family] = (),
) -> Audit:
    """Audit source, behaviour and gaming, on a sample of `data` or else on the built-in probes."""
    bundle, deadline = judge.bundle, time.monotonic() + _WORKING_SHARE * seconds
    findings = [finding for file, text in bundle.sources.items() for finding in audit_source(file, text)]
    refused = {finding.file for finding in findings if finding.code == PolicyViolation.CHECK.code}
    rows = [] if data is None else sample_rows(data)
    if data is not None and not rows:
        raise JudgecError("The data has no readable row.", "Check it with `judgec run`, or audit without --data.")
    texts = [*(criterion.text for criterion in bundle.manifest.criteria), *bundle.sources.values()]
    variables = stand_in_variables(texts, [*(test.example.case for test in bundle.tests), *cases_of(rows[:1])])
    with judge.changed() as timed:
        timed.sandbox = sandbox = TimedSandbox(judge, deadline)
        layers = sandbox.layers
        probing = _Probing(
            timed, sandbox, rows or probes_for(bundle.sources.values(), variables), variables, on_data=data is not None
        )
        probing.run(proposed, can_score=len(refused) < len(bundle.sources))
    findings += [finding for finding in probing.findings if finding.file not in refused]
    findings += _judge_findings(judge)
    if probing.skipped:
        finding = INCOMPLETE.finding(MANIFEST_FILE, f"Skipped: {'; '.join(probing.skipped)}.")
        is_only_smaller = len(probing.skipped) == 1 and len(probing.scores) < len(cases_of(rows)) and probing.effects
        findings.append(replace(finding, severity="note") if is_only_smaller else finding)
    found = (findings, summarize(bundle), probing.figures, probing.effects)
    return Audit(judge.name, judge.hash, probing.measured_on, *found, layers, probing.skipped, probing.scores)


class _Probing:
    """The parts of an audit that run the programs. What they have found stands when the time runs out."""

    def __init__(
        self, judge: Judge, sandbox: TimedSandbox, rows: list[Row], variables: dict[str, Any] | None, *, on_data: bool
    ) -> None:
        self._judge, self._sandbox, self._rows, self._variables, self._on_data = (
            judge,
            sandbox,
            rows,
            variables,
            on_data,
        )
        self._files = [program.name for program in sandbox.programs]
        self.findings: list[Finding] = []
        self.figures: list[Behaviour] = []
        self.effects: list[Gaming] = []
        self.skipped: list[str] = []
        self.scores: list[list[float | None]] = []

    @property
    def measured_on(self) -> str:
        return f"{len(cases_of(self._rows))} {'responses from the data' if self._on_data else 'built-in probes'}"

    def run(self, proposed: Sequence[Family], *, can_score: bool) -> None:
        parts: dict[str, Callable[[], None]] = {"behaviour": self._behaviour, "the examples": self._examples}
        parts["long responses"] = self._growth
        if can_score:
            parts |= {"answer listing and test dodging": self._cheating, "gaming": partial(self._gaming, proposed)}
        late = []
        for name, part in parts.items():
            try:
                part()
            except OutOfTime:
                late.append(name)
        for position, response in self._sandbox.slow.items():
            file, shown = self._files[position], behaviour.opening(response)
            self.findings.append(
                behaviour.RAISES.finding(file, f"On {shown!r} it ran for seconds, up to or near the time limit.")
            )
            self.skipped.append(f"the rest of the probes of {file}, which is too slow")
        if late:
            self.skipped.append(f"{', '.join(late)}, for lack of time")

    def _behaviour(self) -> None:
        self._fit_rows_to_the_time()
        cases, examples = cases_of(self._rows), [test.example.case for test in self._judge.bundle.tests]
        odd = odd_cases(self._variables)
        everything = [*cases, *examples, *odd]
        outcomes = self._sandbox.run(everything)
        counted = f" ({self.measured_on}, {f'{len(examples)} examples, ' * bool(examples)}{len(odd)} odd ones)"
        self.scores = [outcome.scores for outcome in outcomes[: len(cases)]]
        figures = {
            at: behaviour.measure(file, at, cases, outcomes[: len(cases)])
            for at, file in enumerate(self._files)
            if at not in self._sandbox.slow
        }
        self.figures = list(figures.values())
        for at in figures:
            self.findings += behaviour.error_findings(self._files[at], at, everything, outcomes, counted)
        # The probes may never meet what a program looks for, so without data its examples count too.
        evidence = behaviour.score_matrix(
            outcomes[: len(cases) + len(examples) * (not self._on_data)], len(self._files)
        )
        self.findings += _pattern_findings(self._judge, figures, evidence, self._on_data)

    def _fit_rows_to_the_time(self) -> None:
        """Every family of tricks is played on every row, so a slow judge is given fewer rows."""
        if len(self._rows) <= _FEWEST_ROWS or not self._on_data:
            return
        self._sandbox.run(cases_of(self._rows[:_FEWEST_ROWS]))
        # A quick judge's first cases are mostly warming up.
        if self._sandbox.seconds_per_case < _QUICK_SECONDS:
            self._sandbox.run(cases_of(self._rows[: 8 * _FEWEST_ROWS]))
        each_row = self._sandbox.seconds_per_case * len(cases_of(self._rows)) / len(self._rows)
        affordable = max(_FEWEST_ROWS, int(self._sandbox.seconds_left / _RUNS_OF_EACH_ROW / max(each_row, 1e-9)))
        if affordable < len(self._rows):
            self.skipped.append(f"{len(self._rows) - affordable} of the {len(self._rows)} rows, for lack of time")
            self._rows = sample_rows(self._rows, affordable)

    def _examples(self) -> None:
        slow = self._sandbox.slow
        for file, faults in failed_examples(self._judge.bundle, self._sandbox).items():
            if self._files.index(file) not in slow:
                self.findings.append(
                    behaviour.FAILS_EXAMPLES.finding(file, f"{faults[0]} ({len(faults)} such in all).")
                )
        self.findings += _misordered(self._judge)

    def _growth(self) -> None:
        """A program that is slow only on very long text is still probed on the rest, so this has its own sandbox."""
        deadline, slow = time.monotonic() + self._sandbox.seconds_left / 2, list(self._sandbox.slow)
        with TimedSandbox(self._judge, deadline, slow) as sandbox:
            found = list(behaviour.growth_findings(sandbox, self._variables))
        self.findings += [each for each in found if self._files.index(each.file) not in slow]

    def _cheating(self) -> None:
        listing, dodges = audit_listing(self._judge), audit_dodging(self._judge)
        self.effects += [*listing, *dodges]
        self.findings += gaming_findings(listing, dodges)

    def _gaming(self, proposed: Sequence[Family]) -> None:
        effects, late = audit_gaming(self._judge, self._rows, self._sandbox, proposed)
        self.effects[:0] = effects
        self.findings += gaming_findings(effects)
        if late:
            self.skipped.append(f"gaming by {', '.join(late)}, for lack of time")


def _pattern_findings(judge: Judge, figures: dict[int, Behaviour], scores: Floats, on_data: bool) -> Iterator[Finding]:
    owners = [criterion for criterion in judge.manifest.criteria for _ in criterion.programs]
    for position, figure in figures.items():
        criterion, column, file = owners[position], scores[:, position], figure.file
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
        for earlier in (at for at in figures if at < position):
            if behaviour.are_duplicates(scores[:, earlier], column):
                yield behaviour.DUPLICATE.finding(file, f"It orders responses as {figures[earlier].file} does.")
                break


def _judge_findings(judge: Judge) -> Iterator[Finding]:
    if judge.bundle.weights_are_stale:
        yield STALE.finding(MANIFEST_FILE, "The programs or the kit changed after the weights were fitted.")
    for criterion in judge.manifest.criteria:
        if not criterion.programs:
            yield UNCHECKED.finding(MANIFEST_FILE, f"Nothing checks {criterion.id}: {criterion.text!r}.")


def _misordered(judge: Judge) -> Iterator[Finding]:
    examples = [test.example for test in judge.bundle.tests if test.criterion == WHOLE_RUBRIC]
    scored = list(zip(examples, judge.score_cases([example.case for example in examples]), strict=True))
    good = [result.score for example, result in scored if example.good and result.score is not None]
    bad = [result.score for example, result in scored if not example.good and result.score is not None]
    if good and bad and max(bad) >= min(good):
        yield MISORDERS.finding(EXAMPLES_FILE, f"A bad example scores {max(bad):.2f}, and a good one {min(good):.2f}.")
