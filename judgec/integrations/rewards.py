"""Scores as rewards. A policy must gain nothing by making the judge, or one criterion, abstain or fail."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from judgec.data import as_response
from judgec.data.shapes import columns_by_role
from judgec.integrations.hosting import NO_RESPONSE, note_ambiguity
from judgec.judging.combine import NO_PROGRAM, Combiner
from judgec.judging.inputs import check_code_may_run, readers
from judgec.judging.judge import Judge
from judgec.kit.reasoning import strip_reasoning
from judgec.kit.variants import usual_characters
from judgec.spec.errors import JudgecError, warn
from judgec.spec.results import Score, failed_score
from judgec.spec.rows import CaseInput
from judgec.spec.traces import Trace, reads_traces

_OPENS_REASONING = re.compile(r"(?i)(<think(?:ing)?>)\s*\Z")
# What a reader does not see: blanks, a tokenizer's special tokens, and the tags that should hold an answer.
_NO_ANSWER = re.compile(r"(?i)(?:\s|<\|\w{1,30}\|>|</?(?:answer|s|pad|eos|end_of_turn)>)*+")
# By the role of a column, the fields of a case that it fills.
_NEEDS = {"reference": ("reference",), "context": ("context", "source"), "vars": ("vars",), "tests": ("tests",)}


def reward(judge: Judge, score: Score, floor: float = 0.0) -> float:
    """The score, with 0 for each criterion that its programs cannot tell; `floor` if any failed or none scored.

    The score itself is a mean over the criteria that scored, so silencing a low one would raise it. A rule that could
    have vetoed counts as broken.
    """
    if score.score is None or score.errors:
        return floor
    combiner = Combiner(score.own) if score.own else judge.combiner
    if not score.score:
        return 0.0
    note_ambiguity(score)
    # A criterion with no program is silent for every response, and no policy can change that.
    silenced = [name for name in score.unscored if score.why[name] != NO_PROGRAM]
    return combiner.decide({**score.criteria, **dict.fromkeys(silenced, 0.0)}).score or 0.0


def score_all(judge: Judge, cases: Sequence[CaseInput | None], *, reasons: bool = False) -> list[Score]:
    """One score for each case; an error where there is no response, and 0 where it holds no answer."""
    whole = [case and _with_opening(case) for case in cases]
    scores = iter(judge.score_cases([case for case in whole if case], reasons=reasons))
    return [_unless_empty(judge, case, next(scores)) if case else failed_score(NO_RESPONSE) for case in whole]


def continuing(prompt: Any, completion: Any) -> Any:
    """A chat prompt may end in the start of the assistant's turn, which opens its reasoning."""
    last = prompt[-1] if isinstance(prompt, list) and prompt else None
    if not isinstance(last, dict) or last.get("role") != "assistant":
        return completion
    opening = _OPENS_REASONING.search(str(last.get("content"))[-40:])
    text = as_response(completion) if opening else None
    return completion if not opening or text is None else f"{opening[1]}{text}"


def _with_opening(case: CaseInput) -> CaseInput:
    """Some chat templates end the prompt with the tag that opens the reasoning."""
    opening = _OPENS_REASONING.search(case.prompt[-40:])
    return case._replace(response=f"{opening[1]}{case.response}") if opening else case


def _unless_empty(judge: Judge, case: CaseInput, score: Score) -> Score:
    """Saying nothing meets every rule of the form "no more than" or "never". A call is an answer to a judge
    that reads calls."""
    if score.score is None or not _NO_ANSWER.fullmatch(usual_characters(strip_reasoning(case.response))):
        return score
    if case.trace and case.trace.ends_in_call("") and reads_traces(judge.bundle.sources.values()):
        return score
    return replace(score, score=0.0, assured=0.0, passed=False)


def check_columns(
    judge: Judge, cases: Sequence[CaseInput | None], scores: Sequence[Score], columns: Collection[str]
) -> None:
    """For a first batch: without an input that the judge needs, a whole training run would earn nothing."""
    if judge.manifest.per_row:
        _check_checklists(judge, cases, scores, columns)
        return
    scored = [score for case, score in zip(cases, scores, strict=True) if case and score.status != "error"]
    _check_traces(judge, [case.trace for case in cases if case], scored)
    for role, fields in _NEEDS.items():
        if (
            not scored
            or role in {*columns, *columns_by_role(columns)}
            or any(case and getattr(case, role) for case in cases)
        ):
            continue
        for name in (name for field in fields for name in readers(judge.bundle, field)):
            if all(name in score.dropped or (score.status == "abstain" and name in score.unscored) for score in scored):
                raise JudgecError(
                    f"{judge.name} needs a `{role}` for {name}, and the batch has none. "
                    f"Its columns are: {', '.join(columns) or 'none'}.",
                    f'Add that column, or name it with mapping={{"{role}": COLUMN}}.',
                )


def _check_checklists(
    judge: Judge, cases: Sequence[CaseInput | None], scores: Sequence[Score], columns: Collection[str]
) -> None:
    if any(cases) and all(case is None or case.rubric is None for case in cases):
        raise JudgecError(
            f"{judge.name} needs a `rubric`, and the batch has none. Its columns are: {', '.join(columns) or 'none'}.",
            'Add that column, or name it with mapping={"rubric": COLUMN}.',
        )
    items = [each for score in scores if score.own for each in score.own.criteria]
    if ignored := [each.text for each in items if not each.programs]:
        warn(f"No program checks {len(ignored)} of {len(items)} items, such as {ignored[0]!r}, so they earn nothing.")


def _check_traces(judge: Judge, traces: Sequence[Trace | None], scored: Sequence[Score]) -> None:
    for criterion in judge.manifest.criteria:
        sources = [judge.bundle.sources[entry.file] for entry in criterion.programs]
        if not scored or not reads_traces(sources):
            continue
        if not any(trace and trace.records_calls for trace in traces) and criterion.id in scored[0].unscored:
            raise JudgecError(
                f"{judge.name} reads tool calls for {criterion.id}, and the batch does not record them.",
                'Give each completion as a list of messages, or name such a list with mapping={"messages": COLUMN}.',
            )
        for field in ("expected_calls", "tools"):
            is_missed = all(
                field in score.why.get(criterion.id, "") and criterion.id in score.unscored for score in scored
            )
            if is_missed and not any(trace and getattr(trace, field) is not None for trace in traces):
                raise JudgecError(
                    f"{judge.name} needs `{field}` for {criterion.id}, and the batch has none.",
                    f'Add that column, or name it with mapping={{"{field}": COLUMN}}.',
                )


def check_for_training(judge: Judge, floor: float) -> None:
    if not floor <= 0:
        raise JudgecError(f"A floor of {floor} would pay a policy for silencing the judge.", "Use 0 or less.")
    check_code_may_run(judge.bundle, judge.run_code, needs_all=True)
    if unenforced := [each.id for each in judge.manifest.criteria if not each.programs]:
        warn(f"No program checks {', '.join(unenforced)} in {judge.name}, so the reward ignores that.")
