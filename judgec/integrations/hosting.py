"""What the adapters share: finding the judge, building a case from a host's record, and explaining a score."""

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from judgec.judges_library.search import load
from judgec.judging.combine import NO_PROGRAM
from judgec.judging.inputs import warn_of_ambiguity
from judgec.judging.judge import Judge, plain_text
from judgec.spec.errors import JudgecError
from judgec.spec.results import Score, failed_score
from judgec.spec.rows import CaseInput

JudgeLike: TypeAlias = Judge | str | os.PathLike[str]

_ROLES = ("prompt", "response", "reference", "context", "vars", "tests", "rubric")
# A data set's own `messages` or `tool_calls` may be the right answer, so they count only if a mapping names them.
_OF_THE_TASK, _OF_THE_RUN = ("expected_calls", "tools"), ("messages", "tool_calls")
_MOST_REASONS = 12
NO_RESPONSE = "There is no response to judge."


def as_judge(judge: JudgeLike, *, run_code: bool = False) -> Judge:
    if not isinstance(judge, Judge):
        return load(judge, run_code=run_code)
    return judge.changed(run_code=True) if run_code and not judge.run_code else judge


def checked_mapping(mapping: Mapping[str, str] | None) -> dict[str, str]:
    for role in mapping or {}:
        if role not in (*_ROLES, *_OF_THE_TASK, *_OF_THE_RUN) and not role.startswith("vars."):
            raise JudgecError(
                f"{role!r} is not a role.",
                f"The roles are {', '.join((*_ROLES, *_OF_THE_TASK, *_OF_THE_RUN))} and vars.NAME.",
            )
    return dict(mapping or {})


def make_case(record: Mapping[str, Any] | None, mapping: Mapping[str, str], **given: Any) -> CaseInput | None:
    """A case, or None if there is no response.

    Each role comes from the field of `record` that `mapping` names, else from what the host has `given`,
    else from the field with the role's own name, or with another that the reader of files knows it by.
    """
    record = record or {}
    if missing := [name for name in mapping.values() if name not in record]:
        raise JudgecError(f"There is no field {missing[0]!r}.", f"The fields are: {', '.join(map(str, record))}.")
    values = {role: record.get(role) for role in (*_ROLES, *_OF_THE_TASK) if role != "response"}
    if record.keys() - _ROLES:
        from judgec.data.shapes import columns_by_role

        aliased = columns_by_role([name for name in record if name not in mapping.values()])
        values |= {role: record[name] for role, name in aliased.items() if values[role] is None}
    values |= {role: value for role, value in given.items() if value is not None}
    values |= {role: record[name] for role, name in mapping.items()}
    texts = [values.get(role) for role in _ROLES[:4]]
    if any(text is not None and type(text) is not str for text in texts):
        from judgec.data import as_prompt, as_response, as_text
        from judgec.data.references import as_reference

        texts = [as_prompt(texts[0]), as_response(texts[1]), as_reference(texts[2]), as_text(texts[3])]
    prompt, response, reference, context = texts
    variables = dict(values["vars"]) if isinstance(values["vars"], Mapping) else {}
    variables |= {role[5:]: value for role, value in values.items() if role.startswith("vars.")}
    if response is None:
        return None
    trace = None
    if any(isinstance(values.get(role), list | dict) for role in ("prompt", "response")) or any(
        values.get(role) is not None for role in _OF_THE_RUN
    ):
        from judgec.data.conversations import Conversation
        from judgec.data.values import plain_value

        conversation = Conversation(plain_value(values.get("prompt")), values)
        trace = conversation.trace(plain_value(values["response"]), response, prompt or "")
    return CaseInput(
        prompt or "",
        response,
        reference or "",
        context or "",
        variables,
        trace=trace,
        tests=plain_text(values["tests"]),
        rubric=values["rubric"],
    )


def score_case(judge: Judge, case: CaseInput | None) -> Score:
    """The score with its reasons. A missing response is an error, like an unreadable row."""
    if case is None:
        return failed_score(NO_RESPONSE)
    return judge.score_cases([case], reasons=True)[0]


def asserted(
    judge: Judge, score: Score, threshold: float | None, *, allow_unchecked: bool, allow_unscored: bool
) -> tuple[bool, str]:
    """Whether an assertion passes, and why. With no `threshold`, the judge's pass mark holds."""
    note_ambiguity(score)
    passes = score.passes(threshold, allow_unchecked=allow_unchecked, allow_unscored=allow_unscored)
    mark = score.mark if threshold is None else threshold
    reason = explain(judge, score, mark, allow_unchecked=allow_unchecked)
    if not passes and score.passes(threshold, allow_unchecked=allow_unchecked, allow_unscored=True):
        reason += (
            "\nIt would pass only if what it cannot tell were left out. Give what is missing, or set allow_unscored."
        )
    return passes, reason


def note_ambiguity(score: Score) -> None:
    silent = [name for name in score.unscored if name not in score.dropped and score.why[name] != NO_PROGRAM]
    if silent and not score.errors:
        warn_of_ambiguity(silent)


def explain(judge: Judge, score: Score, threshold: float | None = None, *, allow_unchecked: bool = False) -> str:
    """The verdict, then each criterion from the weakest up, with what its programs said."""
    if score.score is None:
        verdict = (
            "abstained: no criterion gave a score" if score.status == "abstain" else "failed, so there is no score"
        )
    else:
        short = threshold is not None and score.score < threshold
        verdict = f"scored {score.score:.3f}" + (f", below {threshold:g}" if short else "")
    texts = {criterion.id: criterion.text for criterion in (score.own or judge.manifest).criteria}
    lines = [f"{judge.name} {verdict}.", *(f"Error: {error}" for error in score.errors)]
    lines += [f"Rule broken: {texts[rule]}" for rule in score.broken]
    if not allow_unchecked:
        lines += [f"Rule not checked: {texts[rule]}" for rule in score.unchecked]
    scored = sorted((value, name) for name, value in score.criteria.items() if value is not None)
    for value, name in scored[:_MOST_REASONS]:
        said = "; ".join(reason.text for reason in score.reasons if reason.criterion == name and reason.text)
        lines.append(f"  {value:.2f}  {texts[name]}" + (f" ({said})" if said else ""))
    for heading, names in (("Cannot tell", score.unscored), ("Does not apply", score.not_applicable)):
        lines += [f"  {heading}: {texts.get(name, name)} ({score.why[name]})" for name in names[:_MOST_REASONS]]
    return "\n".join(lines)


def details(judge: Judge, score: Score) -> dict[str, Any]:
    """The result row's fields, for a host's metadata."""
    return {key: value for key, value in score.to_dict().items() if key != "reasons"} | judge.stamp


def scored_criteria(score: Score) -> dict[str, float]:
    return {name: value for name, value in score.criteria.items() if value is not None}
