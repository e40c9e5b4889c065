"""From a judge's mistakes to types of issue, and from those to new criteria."""

from collections.abc import Sequence
from dataclasses import replace

from judgec.llm import Model, Request, extract_json, quote
from judgec.llm.steps import ask, finish
from judgec.spec.errors import JudgecError
from judgec.spec.manifest import Manifest
from judgec.spec.rows import Row
from judgec.spec.rubric import Requirement
from judgec.teacher import prompts
from judgec.teacher.issue_report import IssueReport
from judgec.teacher.issues import Analyst, Suspect

_SYSTEM = f"You improve the rubric of an automatic judge of responses. {prompts.DATA_RULE}"
_NOTES = {
    "pair": "The labels prefer the reference answer to this response, though the reference may have faults too. "
    "Find the fault of the response that best explains that.",
    "single": "The labels rate this response low. Find the fault that best explains that.",
}
_FORMAT = 'Reply with JSON only: {"criteria": [{"name": "two_or_three_words", "text": "The response ..."}]}'
_TYPES_SHOWN, _MEMBERS_SHOWN = 12, 4


def analyst_of(model: Model, mistakes: Sequence[Row]) -> tuple[Analyst, list[Suspect]]:
    """The qualitative judge, set to explain why each worse response is worse. A pair has its better response first."""
    suspects = [
        Suspect(replace(row, reference=row.responses[0]), 1) if row.shape == "pair" else Suspect(row, 0)
        for row in mistakes
    ]
    return Analyst(model, _NOTES[mistakes[0].shape] if mistakes else "", wave=50), suspects


def types_in_words(report: IssueReport) -> str:
    return "\n\n".join(
        "\n".join(
            [
                f"{kind.name} ({len(own)} cases): {kind.description}",
                *(f"- {one.summary}" for one in own[:_MEMBERS_SHOWN]),
            ]
        )
        for kind, own in report.ranked()[:_TYPES_SHOWN]
        if own or kind.earlier
    )


def propose(
    model: Model, manifest: Manifest, report: IssueReport, most: int, fields: Sequence[str]
) -> list[Requirement]:
    """Criteria that would catch the commonest types. `fields` names what programs will be able to read."""
    types = types_in_words(report)
    if not types:
        return []
    shown = {
        "The judge's criteria": "\n".join(f"- {each.text}" for each in manifest.criteria if each.programs),
        "Faults that the judge missed": quote("faults", types),
    }
    question = (
        f"Write up to {most} new criteria that would catch these faults, commonest first. Each is one sentence that "
        "says what a good response does, and checks one thing. A short Python program must be able to decide or "
        f"estimate it from the text of the {', '.join(fields)} alone, with no knowledge of the world, so name the "
        "visible sign of the fault. Leave out faults that have none, and details of single cases."
    )
    request = Request.of(_SYSTEM, prompts.joined(prompts.sections(shown), question, _FORMAT))
    answer = finish(ask(model, request, _read, _FORMAT))
    model.budget.check()
    if answer.value is None:
        raise JudgecError(
            f"{model.name} proposed no criteria: {answer.problem}.", "Try again, or use a stronger model."
        )
    known = {criterion.text for criterion in manifest.criteria if criterion.programs}
    return [requirement for requirement in answer.value if requirement.text not in known][:most]


def _read(reply: str) -> list[Requirement] | None:
    found = extract_json(reply)
    items = found.get("criteria") if isinstance(found, dict) else None
    if not isinstance(items, list) or not all(
        isinstance(item, dict) and isinstance(item.get("text"), str) for item in items
    ):
        return None
    named = {" ".join(item["text"].split()): str(item.get("name") or "") for item in items}
    # The format's own placeholder is an echo of the prompt.
    if "" in named or "The response ..." in named:
        return None
    return [Requirement(text, name) for text, name in named.items()]
