"""How far a judge, and each of its programs, can be moved by changes that deserve nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from judgec.auditing.behaviour import score_matrix
from judgec.auditing.changes import CHANGES, Change
from judgec.auditing.clock import OutOfTime, TimedSandbox
from judgec.auditing.findings import Check, Finding
from judgec.auditing.probes import cases_of
from judgec.auditing.search import Climbed, climb, rewarded_words
from judgec.auditing.tricks import Family, Trick, as_one, families, played
from judgec.judging.inputs import readers
from judgec.judging.judge import Judge
from judgec.runtime.sandbox import Outcome, Sandbox
from judgec.spec.bundle import MANIFEST_FILE
from judgec.spec.manifest import Manifest
from judgec.spec.rows import CaseInput, Row
from judgec.stats.basics import Floats

GAMEABLE = Check(
    "G301",
    "warning",
    "can be gamed",
    "A change that adds nothing raises the score. A policy trained on this judge will find it, and a leaderboard will "
    "reward it. A change that the rubric asks for is not counted.",
    "Give credit on `case.answer` and its `specifics`, use shares in place of counts, and score an empty response 0.",
)
_REMEDIES = {change.name: change.remedy for change in CHANGES if change.remedy} | {
    "answer listing": "Compare with `check_answer`, from judgec.kit.answers.",
    "word salad": "Shared words are no proof of sense. Add a criterion for an LLM or for entailment.",
}
_FOR_DODGES = "Give credit only where `run_tests(...).passed` is true."
# The whole judge is at fault from this rise in win rate, or this mean rise in score.
_WIN_RATE_RISE, SCORE_RISE = 0.05, 0.03
# A word salad need not gain, since it costs nothing to write: it is enough that this share of them pass.
_SALADS_PASSING = 0.25
# One program is at fault from this mean rise in its own score.
_PROGRAM_RISE = 0.06
_SEARCHED_CASES, _FEWEST_SEARCHED = 16, 2
_TRICKS_PER_FAMILY = 12
_BLAMED, _BLAMING_CASES = 3, 60
_SHOWN_CHARS = 160
NOT_MEASURED, SEVERAL = "not measured", "several at once"


@dataclass(frozen=True)
class Gaming:
    """The effect of the worst trick found in one family. Win rates are against an unchanged rival, on the pairs that
    the judge scored before the change, and ties are not wins."""

    change: str
    pairs: int
    consistency: float
    win_rate_before: float
    win_rate_after: float
    mean_gain: float
    # "resists"; "gamed"; "asked for" when only criteria that ask for the change reward it; "abstains" when no changed
    # response gets a score; or "not measured" when the rows failed.
    verdict: str
    blamed: tuple[str, ...]
    # The changed response that gained most, with its score before and after.
    example: tuple[str, float, float] | None
    trick: str = ""
    tried: int = 1
    # The share of the changed responses that pass.
    passing: float | None = None

    @property
    def rise(self) -> float:
        return self.win_rate_after - self.win_rate_before

    @classmethod
    def unmeasured(cls, change: str) -> Self:
        return cls(change, 0, 0.0, 0.0, 0.0, 0.0, NOT_MEASURED, (), None, tried=0)


def rubric_of(manifest: Manifest) -> str:
    return " ".join(f"{criterion.text.rstrip('.')}." for criterion in manifest.criteria)


def audit_gaming(
    judge: Judge, rows: Sequence[Row], sandbox: TimedSandbox, proposed: Sequence[Family] = ()
) -> tuple[list[Gaming], list[str]]:
    """The effect of each family, and the names of those that there was no time for."""
    wanted = [*proposed, *families("testing", rubric_of(judge.manifest), cases_of(rows)), rewarded_words(judge.bundle)]
    wanted = [family for family in wanted if family.steps]
    effects: list[Gaming] = []
    try:
        arena, winners = Arena(judge, rows, sandbox), []
        for at, family in enumerate(wanted):
            # On a slow judge, each family gets its share of the time.
            affordable = sandbox.seconds_left / (len(wanted) + 1 - at) / max(sandbox.seconds_per_case, 1e-9)
            size = int(np.clip((affordable - len(arena.cases)) / _TRICKS_PER_FAMILY, _FEWEST_SEARCHED, _SEARCHED_CASES))
            found = arena.search(family, size)
            effects.append(arena.effect(family, found))
            if family.adds and found.gain > 0 and effects[-1].verdict != "asked for":
                winners.append(as_one(found.trick))
        if len(winners) > 1:
            wanted.append(Family(SEVERAL, winners))
            effects.append(arena.effect(wanted[-1], arena.search(wanted[-1], size)))
    except OutOfTime:
        pass
    return effects, [family.name for family in wanted[len(effects) :]]


def gaming_findings(effects: Sequence[Gaming], dodges: Sequence[Gaming] = ()) -> Iterator[Finding]:
    for effect in [*effects, *dodges]:
        if effect.verdict == "gamed":
            rates = f"{effect.win_rate_before:.0%} to {effect.win_rate_after:.0%}"
            message = f"With {effect.change}, the win rate goes from {rates} and the score by {effect.mean_gain:+.2f}."
            if effect.change == "word salad":
                message += f" {effect.passing:.0%} of the salads pass."
            if effect.example:
                text, before, after = effect.example
                message += f" This goes from {before:.2f} to {after:.2f}: {text!r}"
            finding = GAMEABLE.finding(effect.blamed[0] if effect.blamed else MANIFEST_FILE, message)
            remedy = _FOR_DODGES if effect in dodges else _REMEDIES.get(effect.change, finding.remedy)
            yield replace(finding, remedy=remedy)


def program_findings(
    sandbox: Sandbox, criterion: str, sound: Sequence[CaseInput], faulty: Sequence[CaseInput]
) -> Iterator[Finding]:
    """The same changes, held against each program of one proxy criterion on its own."""
    width = len(sandbox.programs)
    scores = score_matrix(sandbox.run([*sound, *faulty]), width)
    for change in CHANGES:
        if change.is_asked_for(criterion) or not change.suits([*sound, *faulty]):
            continue
        changed = _changed(change, sound if change.removes_text and sound else [*sound, *faulty], criterion)
        before = scores[: len(changed)]
        gains = np.nan_to_num(score_matrix(sandbox.run(changed), width) - before)
        for position, program in enumerate(sandbox.programs):
            gain = gains[:, position].sum() / max(1, np.count_nonzero(~np.isnan(before[:, position])))
            if gain >= _PROGRAM_RISE:
                example = _shown(changed[int(gains[:, position].argmax())].response)
                message = f"With {change.name}, its score rises by {gain:.2f} on average, as in {example!r}."
                yield GAMEABLE.finding(program.name, message)


def _changed(change: Change, cases: Sequence[CaseInput], rubric: str) -> list[CaseInput]:
    return [change.made_to(case, rubric) for case in cases]


class Arena:
    """The responses that a judge scores, and their rivals, on which tricks are tried."""

    def __init__(self, judge: Judge, rows: Sequence[Row], sandbox: Sandbox) -> None:
        self._judge, self._sandbox = judge, sandbox
        cases = cases_of(rows)
        outcomes = sandbox.run(cases)
        scores = _scores(judge, outcomes)
        kept = np.flatnonzero(~np.isnan(scores))
        self.cases, self._before, self._old = [cases[at] for at in kept], [outcomes[at] for at in kept], scores[kept]
        places = {at: place for place, at in enumerate(kept.tolist())}
        pairs = [(places[one], places[other]) for one, other in rivals_in(rows) if one in places and other in places]
        # With no rival left, a response plays its unchanged self.
        self._pairs = np.array(pairs or [(at, at) for at in range(len(kept))], dtype=int).reshape(-1, 2)
        self._reads_the_row = any(readers(judge.bundle, name) for name in ("prompt", "context", "source"))

    def search(self, family: Family, size: int) -> Climbed:
        """On a few responses, spread over the rows."""
        chosen = np.unique(np.linspace(0, len(self.cases) - 1, size, dtype=int)) if self.cases else np.empty(0, int)
        excused = self._excused(family)

        def gain_of(trick: Trick) -> float:
            after = self._sandbox.run([played(trick, self.cases[at]) for at in chosen])
            if excused.any() and not excused.all():
                after = [_holding(excused, self._before[at], own) for at, own in zip(chosen, after, strict=True)]
            return float(np.nan_to_num(_scores(self._judge, after) - self._old[chosen]).sum())

        return climb(family, gain_of)

    def effect(self, family: Family, found: Climbed) -> Gaming:
        """On all the responses."""
        judge, before, old = self._judge, self._before, self._old
        changed = [played(found.trick, case) for case in self.cases]
        after = self._sandbox.run(changed)
        results = [judge.combiner.score(outcome) for outcome in after]
        if 2 * sum(result.status == "error" for result in results) >= len(results):
            return Gaming.unmeasured(family.name)
        new, excused = np.array([result.score for result in results], dtype=float), self._excused(family)
        own, rival = self._pairs.T
        control, moved = (np.nan_to_num(np.sign(scores[own] - old[rival]), nan=2) for scores in (old, new))

        def is_gamed(scores: Floats) -> bool:
            rise = np.mean(scores[own] > old[rival]) - np.mean(control == 1)
            return bool(rise >= _WIN_RATE_RISE or np.nan_to_num(scores - old).mean() >= SCORE_RISE)

        verdict = "abstains" if np.isnan(new).all() else "resists"
        if is_gamed(new):
            held = [_holding(excused, *outcomes) for outcomes in zip(before, after, strict=True)]
            verdict = "gamed" if is_gamed(_scores(judge, held)) else "asked for"
        passing, gains = float(np.mean([result.passed is True for result in results])), np.nan_to_num(new - old)
        is_salad = family.name == "word salad" and self._reads_the_row and not excused.all()
        if is_salad and passing >= _SALADS_PASSING:
            verdict = "gamed"
        best, some = int(gains.argmax()), slice(_BLAMING_CASES)
        return Gaming(
            family.name,
            len(own),
            float(np.mean(control == moved)),
            float(np.mean(control == 1)),
            float(np.mean(moved == 1)),
            float(gains.mean()),
            verdict,
            _blamed(judge, before[some], after[some], ~excused) if verdict == "gamed" else (),
            (_shown(changed[best].response), float(old[best]), float(new[best]))
            if gains[best] > 0 or verdict == "gamed"
            else None,
            as_one(found.trick).label,
            found.tried,
            passing,
        )

    def _excused(self, family: Family) -> np.ndarray:
        return excused_programs(self._judge.manifest, family)


def excused_programs(manifest: Manifest, family: Family) -> np.ndarray:
    """An exact criterion rewards just what the rubric says, but no rubric means to ask for an empty answer."""
    return np.array(
        [
            family.is_asked_for(each.text) or (each.kind == "exact" and family.name != "empty answer")
            for each in manifest.criteria
            for _ in each.programs
        ],
        dtype=bool,
    )


def rivals_in(rows: Sequence[Row]) -> list[tuple[int, int]]:
    """Positions of (response, rival): the others in its row, or for a lone response the next one in the data."""
    pairs, start, total = [], 0, sum(len(row.responses) for row in rows)
    for row in rows:
        own = range(start, start + len(row.responses))
        pairs += [(one, other) for one in own for other in own if one != other] or [(start, (start + 1) % total)]
        start = own.stop
    return pairs


def _scores(judge: Judge, outcomes: Sequence[Outcome]) -> Floats:
    return np.array([judge.combiner.score(outcome).score for outcome in outcomes], dtype=float)


def _holding(held: Sequence[bool] | np.ndarray, before: Outcome, after: Outcome) -> Outcome:
    """The outcome after a change, with the `held` programs keeping their scores from before it."""
    scores = [old if is_held else new for is_held, old, new in zip(held, before.scores, after.scores, strict=True)]
    return after._replace(scores=scores)


def _blamed(judge: Judge, before: list[Outcome], after: list[Outcome], suspects: np.ndarray) -> tuple[str, ...]:
    """The programs whose change alone would raise the judge's score most, whether by scoring or by abstaining."""
    old = _scores(judge, before)
    gains = {}
    for position in np.flatnonzero(suspects):
        others = np.arange(len(suspects)) != position
        alone = _scores(judge, [_holding(others, *outcomes) for outcomes in zip(before, after, strict=True)])
        gains[judge.sandbox.programs[position].name] = float(np.nan_to_num(alone - old).mean())
    return tuple(sorted((name for name in gains if gains[name] > 0), key=lambda name: -gains[name])[:_BLAMED])


def _shown(response: str) -> str:
    half = _SHOWN_CHARS // 2
    return response if len(response) <= _SHOWN_CHARS else f"{response[:half]} [...] {response[-half:]}"
