"""Asking which of two responses is better."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from judgec.llm import Model, Request
from judgec.llm.steps import Answer, Steps, ask
from judgec.llm.verdicts import keyword, read_choice, without_verdict
from judgec.spec.results import Comparison
from judgec.spec.rows import Row, Winner
from judgec.teacher import prompts
from judgec.teacher.method import Chat, Judged, failed

_SHARE_FOR_FIRST = {"A": 1.0, "tie": 0.5, "B": 0.0}


@dataclass(frozen=True)
class Match:
    """Two responses to one row's task, in the order in which they are shown."""

    rubric: str
    row: Row
    first: str
    second: str
    names: tuple[str, str] = ("A", "B")
    allow_tie: bool = True

    @cached_property
    def word(self) -> str:
        return keyword("Winner", self._shown)

    @property
    def choices(self) -> tuple[str, ...]:
        return (*self.names, "tie") if self.allow_tie else self.names

    @property
    def ending(self) -> str:
        options = f"{', '.join(self.choices[:-1])} or {self.choices[-1]}"
        return f'End with one line: "{self.word}:" followed by {options}.'

    @cached_property
    def _shown(self) -> str:
        shown = zip(self.names, (self.first, self.second), strict=True)
        responses = prompts.sections({f"Response {name}": prompts.response(text) for name, text in shown})
        return prompts.joined(prompts.background(self.row), responses)

    def request(self, *, aid: str = "", temperature: float | None = None, sample: int = 0) -> Request:
        """`aid` is further material for the judge to read first."""
        question = (
            f'Which response meets the rubric better? Call them "Response {self.names[0]}" and '
            f'"Response {self.names[1]}". First set out briefly what each does well and badly. {self.ending}'
        )
        user = prompts.joined(self.rubric, aid, self._shown, question)
        return Request.of(prompts.IMPARTIAL, user, temperature=temperature, sample=sample)

    def decide(
        self, model: Model, *, aid: str = "", temperature: float | None = None, sample: int = 0
    ) -> Steps[Answer[str]]:
        request = self.request(aid=aid, temperature=temperature, sample=sample)
        lines = " or ".join(f'"{self.word}: {choice}"' for choice in self.choices)
        reminder = f"Which one is the winner? Reply with only {lines}."
        return ask(model, request, lambda reply: read_choice(reply, self.word, self.choices), reminder)

    def lesson(self, answer: Answer[str]) -> Chat:
        """The plain question, with no aid, and the reasoning that led to the answer."""
        reply = f"{without_verdict(answer.text, self.word)}\n\n{self.word}: {answer.value}"
        return [*self.request().chat(), {"role": "assistant", "content": reply}]


def both_orders(rubric: str, row: Row, *, allow_tie: bool = True) -> tuple[Match, Match]:
    a, b = prompts.texts(row)
    return Match(rubric, row, a, b, allow_tie=allow_tie), Match(rubric, row, b, a, allow_tie=allow_tie)


def shortfall(answers: Sequence[Answer[object]]) -> Answer[object] | None:
    """The failure that voids a vote: a cap, or most of its replies being unusable."""
    lost = [answer for answer in answers if answer.value is None]
    capped = next((answer for answer in lost if answer.over_budget), None)
    return capped or (lost[0] if 2 * len(lost) >= len(answers) else None)


def count_votes(matches: Sequence[Match], votes: Sequence[Sequence[Answer[str]]], *, reasons: bool) -> Judged:
    """The pair's result from the votes in each order. The orders weigh the same, so a taste for a position cancels."""
    row = matches[0].row
    if void := shortfall(votes[0]) or shortfall(votes[1]):
        return failed(row, void.problem, over_budget=void.over_budget)
    straight, swapped = (fmean(_SHARE_FOR_FIRST[vote.value] for vote in order if vote.value) for order in votes)
    p_a = 0.5 + (straight - swapped) / 2
    winner, agreed = _winner(p_a), _winner(straight) == _winner(1 - swapped)
    errors = tuple(dict.fromkeys(vote.problem for order in votes for vote in order if vote.problem))
    judged = Judged(row, Comparison("ok", winner, p_a, errors=errors), {"orders_agree": agreed})
    said = []
    for match, order, share in zip(matches, votes, (straight, swapped), strict=True):
        readable = [vote for vote in order if vote.value]
        typical = next((vote for vote in readable if str(vote.value).lower() == _winner(share)), None)
        if typical and agreed:
            judged.lessons.append(match.lesson(typical))
        said.append((typical or readable[0]).text)
    if reasons:
        judged.notes["reasoning"] = {"a_first": said[0], "b_first": said[1]}
    return judged


def identical(row: Row) -> Judged | None:
    """A tie that needs no call."""
    return Judged(row, Comparison("ok", "tie", 0.5)) if len(set(prompts.texts(row))) == 1 else None


def _winner(p_a: float) -> Winner:
    return "a" if p_a > 0.5 else "b" if p_a < 0.5 else "tie"
