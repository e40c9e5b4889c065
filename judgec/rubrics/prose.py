"""Telling a requirement from the background that surrounds it. A doubtful sentence is a requirement."""

import re

from judgec.kit.constraints import parse_constraints
from judgec.rubrics.items import SUBJECT, starts_with_verb

_FLAGS = re.IGNORECASE
_DEMAND = re.compile(
    r"\b(?:must|should|never|always|shall|needs? to|has to|have to|ought|do not|don't|avoid|ensure|make sure|required?"
    r"|at (?:most|least)|no more than|penali[sz]e|expected|prefer\w*|only|forbidden|allowed|want|important)\b|\?|^no ",
    _FLAGS,
)
_SCENE = re.compile(
    r"you (?:are|will)|your (?:task|job) is|we (?:are|sell|run|make|build|use this)|this (?:rubric|document|judge"
    r"|checklist)"
    r"|these (?:criteria|are)|use this (?:rubric|checklist|to)|(?:a )?rubric (?:for|to)|for (?:grading|judging"
    r"|scoring)",
    _FLAGS,
)
_ABOUT_GRADING = re.compile(
    r"(?:\S+ ){0,9}(?:(?:the following|these|this) (?:\w+ )?(?:criteria|requirements|rubric|dimensions|rules|scale)"
    r"|(?:criteria|rubric) below|as follows)|(?:the )?(?:weights|points|scores) (?:sum|add|total)\b.{0,30}|total:?"
    r" \d.{0,20}"
    rf"|(?:rate|score|grade) {SUBJECT} (?:on a scale (?:of|from)|from) \d+ ?(?:-|–|to) ?\d+",
    _FLAGS,
)
_STATES_A_FACT = re.compile(r"(?:\S+ ){1,5}(?:is|are|was|were|sells?|runs?|helps?|gets?|comes?|writes?|asks?) ", _FLAGS)
_ABOUT_THE_RESPONSE = re.compile(
    rf"\b(?:{SUBJECT}|tone|style|length|language|format|facts?|claims?|numbers?|good|best|better|fine)\b", _FLAGS
)
BACKGROUND_TITLE = re.compile(r"background|context|about|overview|purpose|task|audience|product", _FLAGS)


def is_demand(text: str) -> bool:
    return _DEMAND.search(text) is not None


def is_about_grading(sentence: str) -> bool:
    """Such as "Score each reply on the following criteria"."""
    return _ABOUT_GRADING.fullmatch(sentence.rstrip(":. ")) is not None


def sets_the_scene(sentence: str) -> bool:
    """Such as "You are grading support replies"."""
    return _SCENE.match(sentence) is not None and not is_demand(sentence)


def states_a_fact(sentence: str) -> bool:
    """Such as "Acme sells routers"."""
    return _STATES_A_FACT.match(sentence) is not None and not could_be_a_criterion(sentence)


def could_be_a_criterion(text: str) -> bool:
    return bool(
        is_demand(text) or starts_with_verb(text) or _ABOUT_THE_RESPONSE.search(text) or parse_constraints(text)
    )
