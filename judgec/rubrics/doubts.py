"""Lines that need a model to read them. The rules know English headings and negations only."""

import re
from dataclasses import replace

from judgec.kit import Text, why_not_english
from judgec.kit.constraints import parse_constraints
from judgec.spec.rubric import Requirement, Rubric

NOT_ENGLISH = "it is not in English"
_LITERALS = re.compile(r'"[^"]*"|`[^`]*`|«[^»]*»|「[^」]*」|(?<!\w)\'[^\']*\'|\{\{[^{}]*\}\}')


def with_doubts_settled(rubric: Rubric) -> Rubric:
    said = "\n".join(f"{each.name}\n{each.text}" for each in rubric.requirements if not parse_constraints(each.text))
    is_foreign = _is_foreign(said)
    return replace(rubric, requirements=tuple(_doubted(each, is_foreign) for each in rubric.requirements))


def _doubted(requirement: Requirement, in_a_foreign_rubric: bool) -> Requirement:
    is_english = bool(parse_constraints(requirement.text)) or Text(requirement.text).language == "en"
    if _is_foreign(requirement.name) or (not is_english and (in_a_foreign_rubric or _is_foreign(requirement.text))):
        requirement = replace(requirement, doubt=NOT_ENGLISH)
    elif requirement.guidance:  # Levels show which way is up.
        return replace(requirement, doubt="")
    if requirement.doubt and not requirement.text.startswith(requirement.name):
        # The name may be what turns its meaning.
        return replace(requirement, text=f"{requirement.name}: {requirement.text}")
    return requirement


def _is_foreign(text: str) -> bool:
    # A capital would pass a line's first word off as a name.
    said = re.sub(r"(?m)^\w", lambda first: first[0].lower(), _LITERALS.sub("", text))
    return bool(why_not_english(Text(said)))
