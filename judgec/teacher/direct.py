"""Judging by the rubric with a model: scores for responses, and pairs in both orders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_low

from judgec.judging.combine import Combiner
from judgec.llm import Model, Request, quote
from judgec.llm.steps import Answer, Steps, ask, together
from judgec.llm.verdicts import keyword, read_choice, read_score, without_verdict
from judgec.spec.manifest import Criterion
from judgec.spec.results import Reason, Score, bare_score
from judgec.spec.rows import Row
from judgec.teacher import prompts
from judgec.teacher.method import Judged, failed
from judgec.teacher.pairwise import Match, both_orders, count_votes, identical, shortfall
from judgec.teacher.standard import Standard

# By criterion id. None means that the model could not tell.
Marks = dict[str, float | None]

_SAMPLING_TEMPERATURE = 0.7
_WORDED_MARKS = {"pass": 1.0, "fail": 0.0, "n/a": None}


@dataclass(frozen=True)
class Direct:
    """With several `samples` the majority decides, or with `aggregate` one more call that reads them all."""

    model: Model
    standard: Standard
    samples: int = 1
    aggregate: bool = False
    reasons: bool = False

    def calls(self, row: Row) -> int:
        return len(row.responses) * (self.samples + self.aggregate)

    def for_row(self, row: Row) -> "Direct":
        return replace(self, standard=self.standard.for_row(row)) if self.standard.manifest.per_row else self

    def judge(self, row: Row) -> Steps[Judged]:
        if problem := self.standard.problem_with(row):
            return failed(row, problem)
        return (yield from self.for_row(row)._judge(row))

    def _judge(self, row: Row) -> Steps[Judged]:
        if row.shape == "pair":
            if tie := identical(row):
                return tie
            matches = both_orders(self.standard.text(row), row)
            return count_votes(matches, (yield from together(map(self._votes, matches))), reasons=self.reasons)
        criteria = self.standard.manifest.criteria
        answers = yield from together(self.marks(row, response, criteria) for response in prompts.texts(row))
        scores = [self.score(None, criteria, answer) for answer in answers]
        capped = any(answer.over_budget for answer in answers)
        return Judged(row, self._combiner.result(row, scores), over_budget=capped)

    def marks(self, row: Row, response: str, criteria: Sequence[Criterion]) -> Steps[Answer[Marks]]:
        """The model's marks for some of the criteria."""
        sheet = _Sheet(self.standard, row, response, criteria)
        answers = yield from together(sheet.fill(self.model, "", *draw) for draw in self._draws())
        if shortfall(answers):
            return next((each for each in answers if each.over_budget), None) or min(answers, key=_is_readable)
        if self.aggregate:
            return (yield from sheet.fill(self.model, _earlier(answers), 0.0, 0))
        filled = [answer.value for answer in answers if answer.value]
        marks = {criterion.id: _majority([each[criterion.id] for each in filled]) for criterion in criteria}
        return Answer(
            marks, next((each for each in answers if each.value == marks), max(answers, key=_is_readable)).text
        )

    def score(self, before: Score | None, asked: Sequence[Criterion], answer: Answer[Marks]) -> Score:
        """The result from the model's marks, and from those that programs gave `before` it."""
        before = before or bare_score(None)
        marks = {each.id: before.criteria.get(each.id) for each in self.standard.manifest.criteria}
        said = (Reason("", self.model.name, None, answer.text),) if self.reasons and answer.text else ()
        problems = (f"{self.model.name}: {answer.problem}",) if answer.problem else ()
        names = [each.id for each in asked]
        result = self._combiner.decide(
            marks | (answer.value or {}),
            failed=answer.value is None,
            errors=problems + before.errors,
            reasons=before.reasons + said,
            inapplicable=[name for name in before.not_applicable if name not in names],
            why={**before.why, **dict.fromkeys(names, answer.problem or "the model could not tell")},
            by_model=names,
        )
        result.faults = {name: fault for name, fault in before.faults.items() if name not in names}
        return result

    @cached_property
    def _combiner(self) -> Combiner:
        return Combiner(self.standard.manifest)

    def _draws(self) -> list[tuple[float, int]]:
        return [(0.0, 0)] if self.samples == 1 else [(_SAMPLING_TEMPERATURE, draw) for draw in range(self.samples)]

    def _votes(self, match: Match) -> Steps[list[Answer[str]]]:
        votes = yield from together(
            match.decide(self.model, temperature=temperature, sample=draw) for temperature, draw in self._draws()
        )
        if not self.aggregate or shortfall(votes):
            return votes
        aid = _earlier(
            [replace(vote, text=f"{without_verdict(vote.text, match.word)}\n(Chose {vote.value}.)") for vote in votes]
        )
        return [(yield from match.decide(self.model, aid=aid, temperature=0.0))]


class _Sheet:
    """The request for one response's marks, and the reading of its reply."""

    def __init__(self, standard: Standard, row: Row, response: str, criteria: Sequence[Criterion]) -> None:
        self._criteria = criteria
        self._scale = standard.scale
        low, high = standard.scale
        self._rubric = standard.text(row, criteria)
        self._shown = prompts.joined(
            prompts.background(row), prompts.sections({"Response": prompts.response(response)})
        )
        word = keyword("Score", self._shown)
        self._labels = [word] if len(criteria) == 1 else [f"{word} {number}" for number in range(1, len(criteria) + 1)]
        # The item of a checklist is met or it is not.
        is_binary = standard.manifest.per_row
        kinds = {
            f"a number from {low:g} (not met) to {high:g} (fully met)": not is_binary
            and any(not each.rule for each in criteria),
            "pass if the criterion holds, or fail": is_binary,
            "for a RULE, pass or fail (it is passed when its condition does not apply)": any(
                each.rule for each in criteria
            ),
        }
        marks = "; ".join(kind for kind, needed in kinds.items() if needed)
        lines = "one line" if len(criteria) == 1 else "one line for each criterion"
        starts = ", ".join(f'"{label}:"' for label in self._labels)
        self._ending = (
            f"A mark is {marks}; or n/a if the criterion cannot be judged from what is shown. "
            f"End with {lines}: {starts} followed by your mark."
        )
        form = ", ".join(f'"{label}: <mark>"' for label in self._labels)
        self._reminder = f"What is your mark ({marks})? Reply with only {lines}: {form}."

    def fill(self, model: Model, aid: str, temperature: float, sample: int) -> Steps[Answer[Marks]]:
        question = f"How well does the response meet each criterion? First reason briefly. {self._ending}"
        user = prompts.joined(self._rubric, aid, self._shown, question)
        request = Request.of(prompts.IMPARTIAL, user, temperature=temperature, sample=sample)
        return ask(model, request, self._read, self._reminder)

    def _read(self, reply: str) -> Marks | None:
        marks: Marks = {}
        for label, criterion in zip(self._labels, self._criteria, strict=True):
            if worded := read_choice(reply, label, list(_WORDED_MARKS)):
                marks[criterion.id] = _WORDED_MARKS[worded]
            elif not criterion.rule and (score := read_score(reply, label, *self._scale)) is not None:
                marks[criterion.id] = score
            else:
                return None
        return marks


def _is_readable(answer: Answer[Marks]) -> bool:
    return answer.value is not None


def _majority(marks: list[float | None]) -> float | None:
    """The median, which is the majority's mark whenever there is one."""
    given = [mark for mark in marks if mark is not None]
    return median_low(given) if 2 * len(given) >= len(marks) else None


def _earlier(answers: Sequence[Answer[object]]) -> str:
    judgments = [quote("judgment", answer.text) for answer in answers if answer.value is not None]
    purpose = "Weigh the arguments of these judgments of the case below, not their number, and reach your own."
    return prompts.sections({"Earlier judgments": prompts.joined(purpose, *judgments)})
