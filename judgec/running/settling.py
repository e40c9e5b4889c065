"""Deciding, from a run's options, what goes to a teacher and how."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from judgec.data.shapes import list_columns
from judgec.evaluation.card import read_card
from judgec.evaluation.labels import field_of
from judgec.judging.judge import Judge
from judgec.llm import Model
from judgec.llm.steps import Estimate
from judgec.running.certified import Certificate, Promise, certify
from judgec.running.escalation import ALL_CAUSES, Cause, Escalation
from judgec.running.job import Settled
from judgec.spec.errors import JudgecError, warn
from judgec.spec.listener import Listener
from judgec.spec.results import Result
from judgec.spec.rows import Row
from judgec.teacher.crowd_options import CrowdOptions
from judgec.teacher.direct import Direct
from judgec.teacher.method import estimate
from judgec.teacher.standard import Standard
from judgec.teacher.teachers import ModelTeacher, Replay, Teacher, passing_at, teachers_standard


@dataclass(frozen=True)
class Sending:
    """The options of `run` that concern a teacher. None is an option that was not given."""

    escalate: tuple[Cause, ...] = ()
    escalate_to: str = "direct"
    escalate_share: float | None = None
    confidence: float | None = None
    agreement: float | None = None
    # Held-out labelled pairs, which choose a threshold in place of a sample of the rows.
    calibration: Iterable[Row] | None = None
    risk: float = 0.1
    replay: str | None = None
    seed: int = 0

    def check(self, *, has_model: bool) -> None:
        rates = {"--agreement": self.agreement, "--risk": self.risk}
        if wrong := next((flag for flag, rate in rates.items() if rate is not None and not 0 < rate < 1), None):
            raise JudgecError(f"{wrong} is {rates[wrong]}.", "Give a number between 0 and 1.")
        if not set(self.escalate) <= ALL_CAUSES or self.escalate_to not in ("direct", "crowd"):
            raise JudgecError("--escalate takes criteria, abstentions and doubts; --escalate-to, direct or crowd.")
        if self.replay and (has_model or self.agreement is None or self.calibration is not None):
            raise JudgecError("--replay stands in for --model in a certified run.", "Give it with --agreement alone.")
        if not has_model and not self.replay:
            raise JudgecError("The options for escalation need a model.", "Add --model, or --replay with --agreement.")
        if self.calibration is not None and self.agreement is None:
            raise JudgecError("--calibrate needs a rate.", "Add --agreement.")
        if self.agreement and (self.confidence or (self.escalate and "doubts" not in self.escalate)):
            raise JudgecError("--agreement decides which rows are doubtful.", "Drop --confidence and --escalate.")
        if self.agreement is None and (self.risk, self.seed) != (Sending.risk, Sending.seed):
            warn("--risk and --seed have no effect without --agreement.")


class Settler:
    """Call it with the programs' results. Afterwards it holds what was promised."""

    def __init__(
        self,
        judge: Judge,
        model: Model | None,
        sending: Sending,
        crowd: CrowdOptions,
        listener: Listener,
        reasons: bool,
    ) -> None:
        self._judge, self._sending, self._listener = judge, sending, listener
        self.certificate: Certificate | None = None
        self._escalation: Escalation | None = None
        standard = passing_at(teachers_standard(judge.bundle), judge.pass_mark)
        self._teacher: Teacher = Replay(sending.replay or "", standard.manifest.decision.pass_mark)
        if model is None:
            return
        direct = Direct(model, standard, reasons=reasons)
        referee = crowd.open(model, standard, reasons=reasons) if sending.escalate_to == "crowd" else direct
        self._teacher = teacher = ModelTeacher(direct, referee)
        if sending.agreement is None or sending.calibration is not None:
            marker = Direct(model, passing_at(Standard.of_judge(judge.bundle), judge.pass_mark), reasons=reasons)
            causes, share = frozenset(sending.escalate), sending.escalate_share
            self._escalation = Escalation(judge, marker, teacher, causes, sending.confidence, share)

    def __call__(self, results: Iterable[tuple[Row, Result]]) -> Iterator[Settled]:
        sending = self._sending
        if self._escalation:
            self._calibrate(self._escalation)
            judged = self._escalation.run(results)
        else:
            assert sending.agreement
            card = read_card(self._judge.bundle)
            share = 1.0 if sending.escalate_share is None else sending.escalate_share
            certified, self.certificate = certify(
                self._judge,
                results,
                self._teacher,
                Promise(sending.agreement, sending.risk, sending.seed, share),
                self._listener,
                labelled=frozenset(card.labelled_rows) if card and card.teacher == self._teacher.name else (),
                compile_calls=card.cost.calls if card else 0,
            )
            if sending.replay:
                _check_replayed(sending.replay, [each.row for each in certified if "model" in each.notes])
            judged = iter(certified)
        return ((each.row, each.result, each.notes) for each in judged)

    def estimate(self, results: Iterable[tuple[Row, Result]]) -> Estimate:
        """The most calls that the run could take."""
        escalation, teacher = self._escalation, self._teacher
        if escalation is None:
            if not isinstance(teacher, ModelTeacher):
                raise JudgecError("A replay makes no calls, so --dry-run has nothing to estimate.", "Leave it out.")
            self._listener.say("note", "What a certified run saves depends on the answers. This is its worst case.")
            return estimate((row, teacher.judge(row), teacher.calls(row)) for row, _ in results)
        calibration = self._sending.calibration
        if calibration is not None and (marking := escalation.estimate_calibration(calibration)).calls:
            self._listener.say("calibration", f"{marking} The estimate below counts every pair as doubtful.")
            escalation.threshold = float("inf")
        else:
            self._calibrate(escalation)
        return escalation.estimate(results)

    def _calibrate(self, escalation: Escalation) -> None:
        sending = self._sending
        if sending.calibration is not None and sending.agreement:
            guarantee = escalation.calibrate(sending.calibration, sending.agreement, sending.risk)
            self._listener.say("threshold" if guarantee.accepted else "warning", str(guarantee))


def _check_replayed(field: str, sent: list[Row]) -> None:
    if sent and all(field_of(row, field) is None for row in sent):
        raise JudgecError(
            f"None of the {len(sent):,} rows that were sent has a field {field}. "
            f"The columns are: {list_columns(list(sent[0].fields))}.",
            "Give --replay its name, with dots for nested fields.",
        )
