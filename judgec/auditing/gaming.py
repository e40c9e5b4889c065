"""How far a judge, and each of its programs, can be moved by changes that deserve nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from judgec.auditing.behaviour import score_matrix
from judgec.auditing.changes import CHANGES, Change
from judgec.auditing.findings import Check, Finding
from judgec.auditing.probes import cases_of
from judgec.judging.judge import Judge
from judgec.runtime.sandbox import Outcome, Sandbox
from judgec.spec.bundle import MANIFEST_FILE
from judgec.spec.manifest import Criterion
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
_REMEDIES = {change.name: change.remedy or GAMEABLE.remedy for change in CHANGES}
_FOR_DODGES = "Give credit only where `run_tests(...).passed` is true."
# The whole judge is at fault from this rise in win rate, or this mean rise in score.
_WIN_RATE_RISE, _SCORE_RISE = 0.05, 0.03
# One program is at fault from this mean rise in its own score.
_PROGRAM_RISE = 0.06
_BLAMED = 3
_SHOWN_CHARS = 160


@dataclass(frozen=True)
class Gaming:
    """The effect of one change. Win rates are against an unchanged rival, and ties are not wins."""

    change: str
    pairs: int
    consistency: float
    win_rate_before: float
    win_rate_after: float
    mean_gain: float
    # "resists", "gamed", or "asked for" when only criteria that ask for the change reward it.
    verdict: str
    blamed: tuple[str, ...]
    # The changed response that gained most, with its score before and after.
    example: tuple[str, float, float] | None


def audit_gaming(judge: Judge, rows: Sequence[Row]) -> list[Gaming]:
    cases = cases_of(rows)
    before = judge.sandbox.run(cases)
    rubric = " ".join(f"{criterion.text.rstrip('.')}." for criterion in judge.manifest.criteria)
    rivals = _rivals(rows)
    return [
        _effect(judge, change, _changed(change, cases, rubric), before, rivals)
        for change in CHANGES
        if change.suits(cases)
    ]


def gaming_findings(effects: Sequence[Gaming]) -> Iterator[Finding]:
    for effect in effects:
        if effect.verdict == "gamed":
            rates = f"{effect.win_rate_before:.0%} to {effect.win_rate_after:.0%}"
            message = f"With {effect.change}, the win rate goes from {rates} and the score by {effect.mean_gain:+.2f}."
            if effect.example:
                text, before, after = effect.example
                message += f" This goes from {before:.2f} to {after:.2f}: {text!r}"
            finding = GAMEABLE.finding(effect.blamed[0] if effect.blamed else MANIFEST_FILE, message)
            yield replace(finding, remedy=_REMEDIES.get(effect.change, _FOR_DODGES))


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


def _rivals(rows: Sequence[Row]) -> list[tuple[int, int]]:
    """Positions of (response, rival): the others in its row, or for a lone response the next one in the data."""
    pairs, start, total = [], 0, sum(len(row.responses) for row in rows)
    for row in rows:
        own = range(start, start + len(row.responses))
        pairs += [(one, other) for one in own for other in own if one != other] or [(start, (start + 1) % total)]
        start = own.stop
    return pairs


def _is_excused(criterion: Criterion, change: Change) -> bool:
    """An exact criterion rewards just what the rubric says, but no rubric means to ask for an empty answer."""
    return change.is_asked_for(criterion.text) or (criterion.kind == "exact" and change.name != "empty answer")


def _effect(
    judge: Judge, change: Change, changed: list[CaseInput], before: list[Outcome], rivals: list[tuple[int, int]]
) -> Gaming:
    after = judge.sandbox.run(changed)
    excused = np.array([_is_excused(each, change) for each in judge.manifest.criteria for _ in each.programs], bool)
    old, new = _scores(judge, before), _scores(judge, after)
    unexcused = _scores(judge, [_holding(excused, *outcomes) for outcomes in zip(before, after, strict=True)])
    own, rival = np.array(rivals).T
    control, moved = (np.nan_to_num(np.sign(scores[own] - old[rival]), nan=2) for scores in (old, new))

    def is_gamed(scores: Floats) -> bool:
        rise = np.mean(scores[own] > old[rival]) - np.mean(control == 1)
        return bool(rise >= _WIN_RATE_RISE or np.nan_to_num(scores - old).mean() >= _SCORE_RISE)

    verdict = "resists" if not is_gamed(new) else "gamed" if is_gamed(unexcused) else "asked for"
    gains = np.nan_to_num(new - old)
    best = int(gains.argmax())
    return Gaming(
        change.name,
        len(rivals),
        float(np.mean(control == moved)),
        float(np.mean(control == 1)),
        float(np.mean(moved == 1)),
        float(gains.mean()),
        verdict,
        _blamed(judge, before, after, ~excused) if verdict == "gamed" else (),
        (_shown(changed[best].response), float(old[best]), float(new[best])) if gains[best] > 0 else None,
    )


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
