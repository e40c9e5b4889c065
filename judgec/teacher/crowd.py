"""Crowd comparative evaluation (arXiv 2502.12501).

Each candidate is first compared with other responses to the same task. The comparisons that it lost, stripped of their
outcomes, show the final judge faults that a direct look misses.
"""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, NamedTuple

from judgec.data.values import structured
from judgec.llm import Model, Request, quote
from judgec.llm.steps import Answer, Call, Steps, together
from judgec.llm.verdicts import without_verdict
from judgec.spec.errors import JudgecError
from judgec.spec.results import Comparison, Ranking, bare_score
from judgec.spec.rows import Row
from judgec.teacher import prompts
from judgec.teacher.method import Judged, failed
from judgec.teacher.pairwise import Match, both_orders, count_votes, identical
from judgec.teacher.standard import Standard

Selection = Literal["criticizing", "random", "praising", "balanced"]

_FINAL_TEMPERATURE = 0.1
_CROWD_NAMES = "CDEFGHIJKLMNOPQRSTUVW"
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_OUTCOME = re.compile(
    r"\b(?:better|best|worse|stronger|weaker|superior|inferior|prefer\w*|wins?|winner|edges?|outperforms?)\b"
    r"|^\W*(?:overall|therefore|thus|so|in (?:conclusion|summary|short)|on balance|verdict|conclusion)\b",
    re.IGNORECASE,
)
_BARE_OUTCOME = re.compile(
    r"\W*Response [XY] (?:is (?:\w+ ){0,2}(?:better|stronger|superior|preferable|winner)|wins)[\w ]{0,25}\W*"
)


class Critique(NamedTuple):
    """One candidate, called X, compared with one member of the crowd, called Y."""

    member: int
    won: bool
    analysis: str


@dataclass(frozen=True)
class Crowd:
    """Judges pairs, and picks the best of a group. A row may bring its own crowd, as a list in its `crowd` field."""

    model: Model
    standard: Standard
    size: int = 8
    # Who writes the crowd; the judging model if there is none.
    writers: tuple[Model, ...] = ()
    temperatures: tuple[float, ...] = (0.3, 0.7, 1.0)
    selection: Selection = "criticizing"
    # The most critiques of one candidate that the final judge reads.
    critiques: int = 8
    remove_outcomes: bool = True
    reasons: bool = False

    def calls(self, row: Row) -> int:
        if row.problem:
            return 0
        count = len(row.responses)
        if row.shape == "group":
            return count * (count - 1) + (2 * (count - 2) + 2 if count > 2 else 0)
        supplied = _supplied(row)
        return 2 * len(supplied) + 2 if supplied and isinstance(supplied, list) else 3 * self.size + 2

    def judge(self, row: Row) -> Steps[Judged]:
        if problem := self.standard.problem_with(row):
            return failed(row, problem)
        if row.shape == "single":
            raise JudgecError(
                f"Row {row.id} has one response, and the crowd method compares responses.",
                "Give pairs or groups, or score single responses with --mode direct.",
            )
        if row.shape == "group":
            return (yield from self._best_of(row))
        if tie := identical(row):
            return tie
        crowd = yield from self._gather(row)
        if crowd.value is None:
            return failed(row, f"no crowd: {crowd.problem}", over_budget=crowd.over_budget)
        return (yield from self._compare(row, crowd.value))

    def _gather(self, row: Row) -> Steps[Answer[list[str]]]:
        if supplied := _supplied(row):
            if isinstance(supplied, list) and all(isinstance(text, str) for text in supplied):
                return Answer(supplied)
            return Answer(None, problem="the row's `crowd` field is not a list of texts")
        if not row.prompt.strip():
            return Answer(None, problem="the row has no prompt to answer; add one, or a `crowd` field")
        # The request holds neither candidate, so all the pairs of one prompt share their crowd through the cache.
        task = prompts.joined(quote("context", row.context) if row.context else "", row.prompt)
        writers = self.writers or (self.model,)
        calls = []
        for member in range(self.size):
            draw, writer = divmod(member, len(writers))
            temperature = self.temperatures[(draw + writer) % len(self.temperatures)]
            calls.append(Call(writers[writer], Request.of("", task, temperature=temperature, sample=draw)))
        replies = yield calls
        capped = next((reply for reply in replies if reply.failure == "over budget"), None)
        if capped or all(reply.failure for reply in replies):
            return Answer(None, problem=(capped or replies[0]).problem, over_budget=capped is not None)
        return Answer([reply.text for reply in replies if not reply.failure])

    def _compare(self, row: Row, crowd: Sequence[str]) -> Steps[Judged]:
        crowd = [text for text in dict.fromkeys(crowd) if text not in prompts.texts(row)]
        answers = yield from together(
            self._criticize(row, candidate, member, text)
            for candidate in prompts.texts(row)
            for member, text in enumerate(crowd)
        )
        capped = next((answer for answer in answers if answer.over_budget), None)
        if capped or (answers and all(answer.value is None for answer in answers)):
            problem = (capped or answers[0]).problem
            return failed(row, f"no comparison with the crowd: {problem}", over_budget=capped is not None)
        of_a, of_b = (
            self._select([answer.value for answer in own if answer.value], row.prompt)
            for own in (answers[: len(crowd)], answers[len(crowd) :])
        )
        matches = both_orders(self.standard.text(row), row, allow_tie=False)
        finals = yield from together(
            match.decide(self.model, aid=aid, temperature=_FINAL_TEMPERATURE)
            for match, aid in zip(matches, (_background(of_a, of_b), _background(of_b, of_a)), strict=True)
        )
        judged = count_votes(matches, [[final] for final in finals], reasons=self.reasons)
        judged.notes |= {"crowd": len(crowd), "critiques": [len(of_a), len(of_b)]}
        return judged

    def _criticize(self, row: Row, candidate: str, member: int, other: str) -> Steps[Answer[Critique]]:
        # Both candidates take the same seat against each member, so neither loses more often for its position.
        shown = (candidate, other, ("X", "Y")) if member % 2 == 0 else (other, candidate, ("Y", "X"))
        match = Match(self.standard.text(row), row, *shown, allow_tie=False)
        answer = yield from match.decide(self.model)
        if answer.value is None:
            return Answer(None, problem=answer.problem, over_budget=answer.over_budget)
        analysis = without_verdict(answer.text, match.word)
        analysis = without_outcome(analysis) if self.remove_outcomes else f"{analysis}\nResponse {answer.value} won."
        return Answer(Critique(member, answer.value == "X", analysis))

    def _select(self, critiques: list[Critique], seed: str) -> list[Critique]:
        usable = [critique for critique in critiques if critique.analysis]
        random.Random(seed.encode("utf-8", "replace")).shuffle(usable)
        won, lost = ([critique for critique in usable if critique.won is side] for side in (True, False))
        half = self.critiques // 2
        chosen = {
            "criticizing": lost,
            "praising": won,
            "random": usable,
            "balanced": lost[: self.critiques - half] + won[:half],
        }[self.selection]
        return sorted(chosen[: self.critiques])

    def _best_of(self, row: Row) -> Steps[Judged]:
        """Rejection sampling: rank by pairwise wins, then let the rest be the crowd for the top two."""
        texts = list(dict.fromkeys(prompts.texts(row)))
        games = list(permutations(texts, 2))
        rubric = self.standard.text(row)
        answers = yield from together(Match(rubric, row, *game).decide(self.model) for game in games)
        wins = dict.fromkeys(texts, 0.0)
        for (first, second), answer in zip(games, answers, strict=True):
            if answer.value is None:
                return failed(row, answer.problem, over_budget=answer.over_budget)
            wins[first] += {"A": 1.0, "tie": 0.5, "B": 0.0}[answer.value]
            wins[second] += {"A": 0.0, "tie": 0.5, "B": 1.0}[answer.value]
        ranked = sorted(texts, key=lambda text: -wins[text])
        final = None
        if len(ranked) > 2:
            pair = row.picked([prompts.texts(row).index(text) for text in ranked[:2]], "pair")
            final = yield from self._compare(pair, ranked[2:])
            assert isinstance(final.result, Comparison)
            if final.result.winner is None:
                return failed(row, final.result.errors[0], over_budget=final.over_budget)
            if final.result.winner != "tie":
                wins[ranked[final.result.winner == "b"]] = float("inf")
        standings = [wins[text] for text in prompts.texts(row)]
        ranking = Ranking("ok", tuple(bare_score(_share_beaten(own, standings)) for own in standings))
        notes = {"best": ranking.order[0], **(final.notes if final else {})}
        return Judged(row, ranking, notes, final.lessons if final else [])


def without_outcome(analysis: str) -> str:
    """The analysis without its concluding sentence, or any other that only announces the winner."""
    sentences = [sentence for sentence in _SENTENCE_END.split(analysis) if sentence.strip()]
    if sentences and _OUTCOME.search(sentences[-1]):
        sentences.pop()
    return " ".join(sentence for sentence in sentences if not _BARE_OUTCOME.fullmatch(sentence))


def _supplied(row: Row) -> object:
    # A spreadsheet holds the list as the text of one cell.
    return structured(row.get("crowd"))


def _background(of_a: list[Critique], of_b: list[Critique]) -> str:
    notes = []
    for name, critiques in (("A", of_a), ("B", of_b)):
        for critique in critiques:
            other = _CROWD_NAMES[critique.member % len(_CROWD_NAMES)]
            analysis = critique.analysis.replace("Response X", f"Response {name}")
            analysis = analysis.replace("Response Y", f"Response {other}")
            notes.append(f"Response {name} (or X) beside Response {other} (or Y):\n{quote('analysis', analysis)}")
    if not notes:
        return ""
    purpose = (
        "Responses A and B were each compared with other responses to the same task. Use these analyses to notice "
        "details, and check each point yourself. Your reader sees none of this, so do not mention it."
    )
    return prompts.sections({"Background": prompts.joined(purpose, *notes)})


def _share_beaten(own: float, standings: list[float]) -> float:
    if len(standings) == 1:
        return 0.5
    return (sum(other < own for other in standings) + (standings.count(own) - 1) / 2) / (len(standings) - 1)
