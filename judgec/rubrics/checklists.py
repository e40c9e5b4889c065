"""A rubric that comes with its row: a list of texts, or of texts with weights or points."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from judgec.kit.constraints import parse_constraints
from judgec.rubrics import MAX_CHARACTERS, MAX_REQUIREMENTS, parse_rubric
from judgec.rubrics.items import SUBJECT, states_a_rule
from judgec.spec.errors import JudgecError
from judgec.spec.manifest import Criterion, Manifest
from judgec.spec.rubric import Kind, Requirement

_TEXT_KEYS, _WEIGHT_KEYS = ("text", "criterion", "description", "requirement"), ("weight", "points")
_SAYS = re.compile(
    rf"(?is)(?:{SUBJECT} )?(?:(?:must|should) )?(?P<denied>(?:does not|doesn't|not|never) )?"
    r"(?:(?:clearly|explicitly|correctly) )?(?P<verb>(?:say|state|mention|note|explain|claim|indicate|report"
    r"|cover|convey|acknowledge|warn|confirm|name|include)s?|(?:specif|clarif)(?:y|ies)|points? out"
    r"|(?:tell|inform)s? the \w+)"
    r"(?: the (?:fact|point))?(?P<partly>,? (?:at least )?(?:in part|partly),?)?(?P<link> that |: | )(?P<claim>.+)"
)
# "Mentions aspirin" and "Names Marie Curie" give the words; "Mentions the right dose" only describes them.
_A_TERM = re.compile(r"(?:[\w-]+|[A-Z\d][\w.-]*(?: [A-Z\d][\w.-]*){1,3})\.?")


class Item(NamedTuple):
    criterion: Criterion
    # What its program is given, in `vars`.
    task: Mapping[str, Any]
    # Its program finds a fault, so meeting it is failing the criterion.
    is_inverted: bool


class Checklist(NamedTuple):
    manifest: Manifest
    items: tuple[Item, ...]


def read_checklist(rubric: Any, judge: Manifest) -> Checklist:
    """A row's criteria, each with the programs of the `judge`'s criterion of its kind. Raises ValueError."""
    entries = _entries(rubric)
    if not entries:
        raise ValueError("the row has no rubric: add a list of criteria, or name its column with --map rubric=COLUMN")
    if len(entries) > MAX_REQUIREMENTS:
        raise ValueError(f"the row's rubric has more than {MAX_REQUIREMENTS} items")
    programs = {each.kind: each.programs for each in judge.criteria}
    items = []
    for number, entry in enumerate(entries, 1):
        item = _item(entry, number)
        own = replace(item.criterion, programs=programs.get(item.criterion.kind, ()))
        items.append(item._replace(criterion=own))
    return Checklist(replace(judge, criteria=tuple(item.criterion for item in items)), tuple(items))


def _entries(rubric: Any) -> list[Any]:
    if hasattr(rubric, "tolist"):
        rubric = rubric.tolist()
    if not isinstance(rubric, str):
        return list(rubric) if isinstance(rubric, list | tuple) else [rubric] if rubric else []
    if not rubric.strip():
        return []
    try:
        if re.match(r'\s*\[\s*[{"\]]', rubric):
            return list(json.loads(rubric))
        found = parse_rubric(rubric, "row", origin="the row's rubric").requirements
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("the row's rubric starts as a JSON list, but is not one") from None
    except JudgecError as error:
        raise ValueError(str(error)) from None
    return list(found)


def _text_and_weight(entry: Any, number: int) -> tuple[str, float | None]:
    fields = entry if isinstance(entry, Mapping) else {"text": entry}
    text, weight = (
        next((fields[key] for key in keys if fields.get(key) is not None), None) for keys in (_TEXT_KEYS, _WEIGHT_KEYS)
    )
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_CHARACTERS:
        raise ValueError(f'item {number} of the row\'s rubric needs a text, as in {{"text": "...", "weight": 2}}')
    try:
        weight = weight if weight is None else float(weight)
    except (TypeError, ValueError, OverflowError):
        weight = math.nan
    if weight is not None and not abs(weight) < 1e9:
        raise ValueError(f"the weight of item {number} of the row's rubric is not a number")
    return text.strip(), weight


def _item(entry: Any, number: int) -> Item:
    """Negative points mark a fault. As everywhere, the criterion is then that the response is free of it."""
    if isinstance(entry, Requirement):
        asked, is_fault, requirement = entry.text, False, entry
    else:
        asked, weight = _text_and_weight(entry, number)
        is_fault = weight is not None and weight < 0
        text = f"It is not the case that: {asked}" if is_fault else asked
        is_rule = weight is None and states_a_rule(text)
        requirement = Requirement(text, weight=weight and abs(weight), rule=is_rule, penalty=is_fault)
    kind, task, is_denied = ("llm", {}, False) if requirement.doubt else _route(asked)
    criterion = Criterion(
        f"item_{number}",
        requirement.text,
        kind,
        weight=1.0 if requirement.weight is None else requirement.weight,
        weight_stated=requirement.weight is not None,
        rule=requirement.rule and kind != "proxy",
        penalty=requirement.penalty,
        guidance=requirement.guidance,
    )
    return Item(criterion, task, is_denied != is_fault)


@lru_cache(maxsize=20_000)
def _route(text: str) -> tuple[Kind, dict[str, Any], bool]:
    if parse_constraints(text):
        return "exact", {"constraint": text}, False
    said = _SAYS.fullmatch(text)
    if said and said["link"] == " " and not re.match("(?i)mention|name", said["verb"]):
        said = None
    if said is None or (said["link"] == " " and not _A_TERM.fullmatch(said["claim"])) or "{{" in text:
        return "llm", {}, False
    return "proxy", {"claim": said["claim"], "in_part": bool(said["partly"])}, bool(said["denied"])
