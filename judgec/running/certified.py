"""A run that promises a rate of agreement with a teacher, and certifies it on the rows being judged."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from judgec.evaluation.doubt import doubts_of, traits_of
from judgec.judging.judge import Judge
from judgec.spec.errors import JudgecError
from judgec.spec.listener import Listener
from judgec.spec.results import Comparison, Result, Score
from judgec.spec.rows import Row, row_key
from judgec.stats.certificate import Certifier
from judgec.teacher.method import Judged
from judgec.teacher.teachers import Teacher


@dataclass(frozen=True)
class Promise:
    agreement: float
    risk: float = 0.1
    seed: int = 0
    # The largest share of the rows that may be sent.
    share: float = 1.0


@dataclass(frozen=True)
class Certificate:
    """If `is_met`, then with probability 1 - `risk`, at least `agreement` of the verdicts equal the teacher's."""

    teacher: str
    agreement: float
    risk: float
    is_met: bool
    # Why it is not.
    shortfall: str
    # The readable rows, those sent to the teacher, and of those the ones drawn at random.
    rows: int
    sent: int
    sampled: int
    # The calls that this run's rows took, that all the rows would take, and that the compile took besides.
    calls: int
    calls_without_programs: int
    compile_calls: int

    @property
    def saved(self) -> float:
        return 1 - self.calls / (self.calls_without_programs or 1)

    @property
    def saved_with_compile(self) -> float:
        return 1 - (self.calls + self.compile_calls) / (self.calls_without_programs or 1)


def certify(
    judge: Judge,
    results: Iterable[tuple[Row, Result]],
    teacher: Teacher,
    promise: Promise,
    listener: Listener,
    *,
    labelled: Collection[str] = (),
    compile_calls: int = 0,
) -> tuple[list[Judged], Certificate]:
    """`labelled` holds the keys of rows that this teacher judged in the compile, whose replies are paid for."""
    judged = [Judged(row, result) for row, result in results]
    places = [at for at, each in enumerate(judged) if not each.row.problem]
    rows = [judged[at].row for at in places]
    if group := next((row for row in rows if row.shape == "group"), None):
        raise JudgecError(
            f"Row {group.id} is a group, which has no one verdict to agree on.", "Give single responses or pairs."
        )
    own = [judged[at].result for at in places]
    doubts, traits = doubts_of(own, judge.combiner.pass_mark), traits_of(rows, own)
    is_paid = np.array([row_key(row) in labelled for row in rows] if labelled else [False] * len(rows), dtype=bool)
    doubts[is_paid] = np.nan
    certifier = Certifier(doubts, traits, promise.agreement, promise.risk, promise.seed, is_slow=teacher.is_slow)
    room, shortfall = int(promise.share * len(rows) + 1e-9), ""
    while not shortfall and (wanted := (batch := certifier.next_batch()).picked + batch.drawn):
        answers = list(teacher.verdicts(rows[at] for at in wanted[:room]))
        in_time = list(takewhile(lambda answer: not answer.over_budget, answers))
        agreed = [
            _agrees(judged[places[at]].result, answer.result) for at, answer in zip(wanted, in_time, strict=False)
        ]
        certifier.record(batch, agreed)
        for at, answer in zip(wanted, answers, strict=False):
            if not answer.over_budget:
                judged[places[at]] = _taught(judged[places[at]], answer, teacher.name)
        room -= len(answers)
        shortfall = "the budget ended first" * (len(in_time) < len(wanted))
        listener.advance("Certifying", int(certifier.asked.sum()), None)
    if certifier.allowance < 0:
        shortfall = f"{teacher.name} gave no verdict on too many rows"
    sent = np.array([bool(judged[at].notes) for at in places], dtype=bool)
    is_met = certifier.is_certified
    for at in () if is_met else np.array(places)[~sent]:
        judged[at] = replace(judged[at], notes={"unsettled": True}, over_budget=True)
    costs = np.array([teacher.calls(row) for row in rows], dtype=int)
    return judged, Certificate(
        teacher.name,
        promise.agreement,
        promise.risk,
        is_met,
        "" if is_met else shortfall,
        len(rows),
        int(sent.sum()),
        certifier.draws,
        int(costs[sent].sum()),
        int(costs.sum()),
        max(0, compile_calls - int(costs[sent & is_paid].sum())),
    )


def _agrees(programs: Result, teacher: Result) -> bool | None:
    return None if teacher.status == "error" else programs.verdict == teacher.verdict


def _taught(own: Judged, answer: Judged, teacher: str) -> Judged:
    """The teacher's verdict always stands, even where the programs agree or a rule is broken."""
    result, programs = answer.result, own.result
    if isinstance(result, Comparison) and isinstance(programs, Comparison):
        result = replace(result, a=programs.a, b=programs.b)
    elif isinstance(result, Score) and isinstance(programs, Score) and not result.criteria:
        result = replace(result, criteria=programs.criteria)
    return Judged(own.row, result, {**answer.notes, "decided_by": "llm", "model": teacher})
