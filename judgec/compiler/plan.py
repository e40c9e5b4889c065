"""Splitting requirements into criteria and giving each its kind, with or without a model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from judgec.compiler.action_grammar import parse_actions
from judgec.compiler.draft import Draft, Written
from judgec.compiler.exact import exact_program
from judgec.compiler.qualities import Quality, find_quality, implied_qualities
from judgec.compiler.scopes import with_scope, without_scope
from judgec.judges_library.search import BUNDLED
from judgec.rubrics.clauses import split_clauses, split_sentences
from judgec.spec.bundle import Bundle
from judgec.spec.errors import warn
from judgec.spec.rubric import Kind, Requirement, Rubric

if TYPE_CHECKING:
    from judgec.llm import Model
    from judgec.llm.steps import Steps

_MOST_CRITERIA_PER_REQUIREMENT = 12
_NO_PROGRAM = "no rule or bundled program means this"


def plan_by_rules(requirement: Requirement) -> list[Draft]:
    """Criteria without programs yet. What neither the grammar nor a common quality covers in full is kind llm."""
    whole = requirement.text
    if requirement.doubt:
        return [Draft.of(requirement, whole, "llm", requirement.name).given_up(f"not compiled: {requirement.doubt}")]
    parts = [whole] if find_quality(whole) else implied_qualities(whole) or _clauses(whole)
    drafts = []
    for text in parts:
        quality = find_quality(text)
        kind: Kind = "exact" if exact_program(text) else "proxy" if quality else requirement.kind or "llm"
        name = requirement.name if len(parts) == 1 else ""
        drafts.append(Draft.of(requirement, text, kind, name or (quality.criterion if quality else "")))
    return drafts


def _clauses(text: str) -> list[str]:
    """A list of tools is not one of demands, and the words that name turns govern every clause."""
    if parse_actions(text):
        return [text]
    sentences = split_sentences(text)
    if len(sentences) > 1 and any(parse_actions(each) or without_scope(each)[1] for each in sentences):
        return [clause for each in sentences for clause in _clauses(each)]
    rest, scope = without_scope(text)
    parts = split_clauses(rest)
    return [with_scope(part, scope) for part in parts] if scope and len(parts) > 1 else [text] if scope else parts


def filled_from_grammar(draft: Draft) -> Draft:
    source = exact_program(draft.criterion.text)
    return replace(draft.with_criterion(kind="exact"), programs=(Written(source, "grammar"),)) if source else draft


def filled_without_model(draft: Draft) -> Draft:
    if draft.requirement.doubt:
        return draft
    if (exact := filled_from_grammar(draft)).programs:
        return exact
    quality = find_quality(draft.criterion.text)
    return linked(draft, quality) if quality else draft.given_up(_NO_PROGRAM)


def plan_by_model(
    model: "Model", rubric: Rubric, requirements: Sequence[Requirement], *, entails: bool
) -> "Steps[list[list[Draft]] | None]":
    """The criteria of each requirement, or None if the model finds that they misread the rubric. One that it leaves
    out, after a second try, is planned by rules."""
    from judgec.compiler.prompts import plan_request
    from judgec.llm import extract_json
    from judgec.llm.steps import ask

    planned: list[list[Draft]] = [[] for _ in requirements]

    def read(reply: str) -> list[list[Draft]] | None:
        plan = extract_json(reply)
        if isinstance(plan, dict) and plan.get("misread"):
            return []
        planned[:] = [old or new for old, new in zip(planned, _read_plan(plan, requirements), strict=True)]
        return planned if all(planned) else None

    reminder = "Reply with the whole plan, as JSON only, with a valid criterion for every requirement."
    answer = yield from ask(model, plan_request(rubric, requirements, entails=entails), read, reminder)
    if answer.value == []:
        return None
    if unplanned := sum(not drafts for drafts in planned):
        why = answer.problem
        warn(f"{model.name} did not plan {unplanned} of {len(planned)} requirements ({why}); rules split those.")
    return [drafts or plan_by_rules(each) for each, drafts in zip(requirements, planned, strict=True)]


def _read_plan(plan: Any, requirements: Sequence[Requirement]) -> list[list[Draft]]:
    items = plan.get("criteria") if isinstance(plan, dict) else plan
    items = [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
    planned = []
    for number, requirement in enumerate(requirements, start=1):
        own = [item for item in items if str(item.get("requirement")) == str(number)]
        # One unusable part spoils the requirement: keeping the others would drop it in silence.
        if len(own) > _MOST_CRITERIA_PER_REQUIREMENT or not all(map(_is_usable, own)):
            own = []
        drafts = [Draft.of(requirement, item["text"].strip(), item["kind"], str(item.get("id") or "")) for item in own]
        if len(drafts) == 1:
            # Nothing was split, so the user's own words stand.
            only = drafts[0].criterion
            drafts = [Draft.of(requirement, requirement.text, only.kind, requirement.name or only.id)]
        planned.append(drafts)
    return planned


def _is_usable(item: dict[str, Any]) -> bool:
    text = item.get("text")
    return isinstance(text, str) and bool(text.strip(". ")) and item.get("kind") in ("exact", "proxy", "llm")


def linked(draft: Draft, quality: Quality) -> Draft:
    bundle = bundled(quality.judge)
    (criterion,) = (each for each in bundle.manifest.criteria if each.id == quality.criterion)
    needs = f"; abstains on rows without a {quality.needs}" if quality.needs else ""
    return replace(
        draft.with_criterion(note=f"estimated as {quality.judge}/{quality.criterion}{needs}"),
        programs=tuple(
            Written(bundle.sources[entry.file], "bundled", name=entry.file, tells_apart=entry.tells_apart)
            for entry in criterion.programs
        ),
        examples=tuple(test.example for test in bundle.tests if test.criterion == criterion.id),
    )


@cache
def bundled(name: str) -> Bundle:
    return BUNDLED.versions(name)[-1].read()
