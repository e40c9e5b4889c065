"""Headings and lead-ins, and what they do to the items under them."""

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from judgec.kit.constraints import parse_constraints
from judgec.rubrics import items
from judgec.rubrics.clauses import split_clauses
from judgec.rubrics.items import SUBJECT, Place
from judgec.rubrics.polarity import shows_its_polarity, slant_of, take_mark
from judgec.rubrics.prose import is_about_grading, is_demand, sets_the_scene
from judgec.spec.rubric import Requirement

# "lead": it changes its items; "name": it names them; "label": it says nothing; "criterion": it is one itself;
# "unscored": its items count for nothing.
Role = Literal["lead", "name", "label", "criterion", "description", "unscored"]

_FLAGS = re.IGNORECASE
_ON = (
    r"(?:based on|according to|on|by|against|for|along|using|across)"
    r"(?: (?:\w+ ){0,2}(?:criteria|dimensions|points|aspects|axes|things|qualities|factors))?"
)
_GENERIC = re.compile(
    r"(?:[\w'-]+ ){0,3}(?:rubrics?|criteria|criterion|checklist|requirements|guidelines|scoring|scores?|levels|scale)"
    rf"|should|do|dos|do's|nice[- ]to[- ]haves?|optional|general|other|notes?|{SUBJECT}"
    r"|(?:please )?(?:check|verify|ensure|make sure|confirm|assess|evaluate|look for|consider)(?: that| whether| if)?"
    rf"|(?:{SUBJECT}|each(?: one)?) (?:(?:is|are|will be|should be|gets?) )?(?:scored|graded|judged|evaluated|assessed"
    rf"|rated|marked|measured|checked|reviewed)(?: \w+ly)? {_ON}"
    r"|(?:please |we |you will )?(?:score|grade|judge|evaluate|assess|rate|review|check)"
    rf"(?: {SUBJECT})? {_ON}"
    r"|(?:things|points|what) (?:to|we) (?:check|look for|want|expect|value)(?: to see)?|what good looks like"
    rf"|(?:award|give) (?:points|credit|marks) (?:for|if|when)(?: {SUBJECT})?",
    _FLAGS,
)
_OF_GRADING = re.compile(
    r"\b(?:(?:is|are|be|gets?) (?:scored|graded|judged|evaluated|assessed|rated)|(?:when|while) (?:scor|grad|judg)ing"
    r"|we (?:care about|look for|check|score|grade|judge|evaluate))\b|^(?:scoring|grading|the score) (?:is|depends)",
    _FLAGS,
)
_ASPECTS = r"criteria|dimensions|points|aspects|axes|things|qualities|factors|checklist|rubric|questions"
_INTRODUCES = re.compile(
    rf"(?:(?:for (?:each|every) \w+|when \w+ing), )?(?:please )?(?:rate|grade|score|judge|assess|evaluate|review|check"
    rf"|consider|look at|use)(?: (?:{SUBJECT}|each(?: of)?|how well {SUBJECT} does|{_ON}|the|these|following|below"
    rf"|{_ASPECTS}|when \w+ing|from [01] to \d+))*"
    rf"|{SUBJECT} (?:(?:will )?(?:receives?|gets?) (?:a score|marks|points) (?:for|on)"
    r"|passes (?:if|when) it(?: has| is)?)"
    rf"|we want {SUBJECT} that (?:are|is)|(?:marks|points) are (?:awarded|given) for|quality is (?:defined|measured) by"
    r"|your (?:evaluation|assessment|score) (?:should|must) (?:cover|consider|focus on|be based on)",
    _FLAGS,
)
_WANTED = re.compile(r"\W*(?:what |signs of an? |an? )?(?:good|positive|desir|ideal|strengths|success)", _FLAGS)
_RULES = re.compile(
    r"(?:hard |strict )?rules|hard (?:requirements|constraints)|must-haves?|must haves|musts|required|mandatory"
    r"|non-negotiables?|must ?/ ?never(?: rules)?",
    _FLAGS,
)
_VETOES = re.compile(
    r".*\b(?:auto(?:matic(?:ally)?)?[- ]?fail\w*|fails? (?:if|when)|deal[- ]?breakers?|disqualif\w+)\b.*"
    r"|forbidden|prohibited|not allowed|banned",
    _FLAGS,
)
_FAULTS = re.compile(
    r"(?:\w+ )?(?:penalt(?:y|ies)|deductions|red flags?|mistakes|pitfalls|anti-?patterns)|(?:\w+ )?(?:to avoid|not"
    r" to do)"
    rf"|(?:penali[sz]e|deduct \w+)(?: for| if)?|avoid|don'?ts?|do not|(?:an? )?(?:bad|poor|weak) {SUBJECT}(?: will)?",
    _FLAGS,
)
_FORBIDS = re.compile(r"avoid|not|n'?t|forbidden|prohibited|banned", _FLAGS)
_ORDERS = re.compile(rf"(?:{SUBJECT} )?(?:do not|don't|avoids?|should not|shouldn't)\b", _FLAGS)
_VERBS = r"(?:is|are|be|has|have|includes?|contains?|mentions?|uses?|avoids?|covers?|states?|explains?|say|do)"
_MODALS = r"(?:must|should|shall|never|always|do not|don't|does not|doesn't|needs to|has to|cannot|not|also)"
# The start of a sentence that each item completes: "The reply must never".
_STEM = re.compile(rf"(?:{SUBJECT} )?(?:{_MODALS}(?: {_MODALS}){{0,2}}(?: {_VERBS})?|{_VERBS})|no", _FLAGS)
_CONDITION = re.compile(r"(?:if|when|whenever|unless|for) [^,]+", _FLAGS)
_THE_FOLLOWING = re.compile(
    r",? (?:do |meet |satisfy )?(?:(?:all|any|each) of )?(?:the following|these)(?: things)?$", _FLAGS
)


class Lead(NamedTuple):
    stem: str = ""
    # The items are things that a bad response does.
    faults: bool = False
    rule: bool = False
    name: str = ""
    # Each item describes a fault, even one that holds a "not".
    literal: bool = False
    # A title above the items that may or may not call them faults.
    unclear: str = ""

    def read(self, written: str, place: Place) -> list[Requirement]:
        """The requirements in one item, which may be marked as a fault itself."""
        written, is_a_fault = take_mark(written)
        item = items.read_item(written, place)
        if item.weight is not None and not item.text:
            raise place.error("this weight has no criterion.", "Say what it is the weight of.")
        if not item.text.strip("[] "):
            return []
        if is_a_fault and not self.faults:
            called = f'The rubric calls this fault "{item.name}".' if item.name else ""
            return [self._replace(faults=True).apply(replace(item, guidance=called))]
        return self.apply_to_clauses(item)

    def apply(self, item: Requirement) -> Requirement:
        title = self.unclear or (item.name if slant_of(item.name) not in ("", "unscored") else "")
        is_signed = self.faults or (item.weight or 0) < 0
        if title and not is_signed and not shows_its_polarity(f"{self.stem} {item.text}".strip()):
            doubt = f'under "{title}", it may be a fault or a demand'
            return self._applied(replace(item, name=title, doubt=doubt))
        return self._applied(item)

    def _applied(self, item: Requirement) -> Requirement:
        text = items.complete(self.stem, item.text) if self.stem else item.text
        rule = item.rule or self.rule or (item.weight is None and items.states_a_rule(self.stem))
        item = replace(item, text=text, name=item.name or self.name, rule=rule)
        if not self.faults or (item.weight is not None and item.weight < 0):
            return items.finish(item)
        # Under "Avoid", "No emoji" repeats the heading; under "Automatic fail", "No greeting" is the fault itself.
        is_literal = self.literal and not items.states_a_rule(text) and not _ORDERS.match(text)
        text = items.negate(text) if is_literal else items.forbid(text)
        return replace(items.finish(item), text=text, penalty=item.weight is not None and not item.rule)

    def apply_to_clauses(self, item: Requirement) -> list[Requirement]:
        """In "Is brief and must not swear", only the second half is a rule."""
        if item.weight is None and not self.stem and not self.faults and items.states_a_rule(item.text):
            clauses = [self.apply(replace(item, text=clause)) for clause in split_clauses(item.text)]
            if not all(clause.rule for clause in clauses):
                return clauses
        return [self.apply(item)]

    def with_stem(self, stem: str) -> "Lead":
        return self._replace(stem=items.complete(self.stem, stem) if self.stem else stem)


def introduces_criteria(title: str) -> bool:
    """Such as "Rate the reply on the points below"."""
    return len(title) < 200 and _INTRODUCES.fullmatch(title) is not None


def read_title(title: str, outer: Lead, *, has_colon: bool) -> tuple[Role, Lead]:
    """What a heading or lead-in is, and the lead that holds under it."""
    bare = _THE_FOLLOWING.sub("", title)
    if outer.faults and _WANTED.match(bare):
        outer = Lead()
    if slant_of(bare) == "unscored":
        return "unscored", outer
    if _VETOES.fullmatch(bare):
        return "lead", Lead(faults=True, rule=True, literal=not _FORBIDS.search(bare))
    if _FAULTS.fullmatch(bare):
        return "lead", Lead(faults=True, literal=not _FORBIDS.search(bare))
    slant = slant_of(bare)
    if slant in ("avoid", "fault", "veto"):
        return "lead", Lead(faults=True, rule=slant == "veto" or items.states_a_rule(bare), literal=slant != "avoid")
    if _RULES.fullmatch(bare):
        return "lead", Lead(rule=True)
    if has_colon and introduces_criteria(title):
        return "label", outer
    if _GENERIC.fullmatch(bare) or is_about_grading(title):
        return "label", outer._replace(rule=outer.rule or items.states_a_rule(title))
    if _STEM.fullmatch(bare):
        return "lead", outer.with_stem(bare)
    if _CONDITION.fullmatch(bare):
        return "lead", outer.with_stem(f"{bare},")
    if sets_the_scene(title):
        return "description", outer
    if slant == "unclear" and not shows_its_polarity(title) and not items.starts_with_verb(title):
        return "name", outer._replace(name=title, unclear=title)
    is_neutral = has_colon and not slant and not shows_its_polarity(title) and not items.starts_with_verb(title)
    if is_neutral and _OF_GRADING.search(title):
        return "label", outer
    is_exact = " " in title and parse_constraints(title)
    if is_exact or (not has_colon and (is_demand(title) or items.starts_with_verb(title))):
        return "criterion", outer
    if items.is_name(title) and not (has_colon and items.starts_with_verb(title)):
        return "name", outer._replace(name=title)
    return ("lead", outer.with_stem(f"{title}:")) if has_colon else ("description", outer)
