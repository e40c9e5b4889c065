"""One line of a rubric: its name, weight and force, and the lead-in that it completes."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from judgec.kit.constraints import parse_constraints
from judgec.kit.constraints.literals import with_literals_fenced
from judgec.rubrics.weights import Percent
from judgec.spec.errors import JudgecError
from judgec.spec.rubric import Requirement

_NUMBER = r"[+-]?\d{1,9}(?:[.,]\d{1,9})?"
_POINTS = r"(?:points?|pts?\.?|marks?)"
_STATED = rf"(?:weight(?:ed)?|w)\s?[:=]?\s?{_NUMBER}\s?%?|{_NUMBER}\s?(?:%(?: weight)?|{_POINTS})"
_WEIGHT = re.compile(
    rf"[(\[](?:{_STATED}|[+-]\d{{1,9}}(?:\.\d+)?|0\.\d+|[x×]\d+|\d+[x×])[)\]]"
    rf"|^(?:{_STATED}|[+-]\d{{1,9}})(?:\s?[:|]|\s[-–—])\s|^[+-]\d{{1,9}}(?: {_POINTS})?\s(?=[A-Z])"
    rf"|(?:\s[-–—|]|:)\s(?:{_STATED}|[+-]\d{{1,9}})\.?$|[,.;]?\sweight\s?[:=]\s?{_NUMBER}\s?%?\.?$",
    re.IGNORECASE,
)
_RULE_WORDS = r"required|mandatory|critical|must|hard rule|rule|veto|blocker|must pass|pass/fail|auto-?fail"
_RULE_TAG = rf"[(\[](?:{_RULE_WORDS})[)\]]|^(?:{_RULE_WORDS}):\s"
_LITERAL = r'`[^`]*`|"[^"]*"'
SUBJECT = (
    r"(?:(?:the|an?|each|every|all|your|good|great|ideal|final|model's|support) ){0,3}"
    r"(?:responses?|reply|replies|answers?|outputs?|summary|summaries|text|messages?|e-?mails?|comments?|reviews?"
    r"|story|essay|assistant|model|agent|bot|it|you|they)"
)
_RULE = re.compile(
    r"\b(?:must|mustn't|shall)\b"
    rf"|(?:^|, )(?:{SUBJECT} )?(?:(?:should|will|may|can|is|are) )?never\b|^under no circumstances",
    re.IGNORECASE,
)
_NAMED = re.compile(
    r"\*\*([^*]{1,80}?)(?:[:.]\s?\*\*|\*\*\s?[:.]|\*\*\s?[-–—])\s*(\S.*)|([^\W\d][\w&/' -]{1,40}):\s+(\S.*)"
)
_NOT_A_NAME = re.compile(
    r"\b(?:must|should|never|not|no|is|are|has|contains?|includes?|mentions?|uses?|avoids?|with|of|following|if|when"
    r"|says?|keys?|fields?|words|keywords|phrases|max|maximum|min|minimum|limit|count|don't|do|always|covers|lists)\b",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"(?:be|is|are|has|have|(?:us|includ|mak|giv|shar|promis|blam|apologi[sz]|provid|stat|cit|disclos|speculat|fabricat"
    r"|hallucinat|argu|advis|assum|ignor|diagnos|guarante|exposi|chang|leav|writ|refus)(?:e|es|ing)|(?:contain"
    r"|mention|say"
    r"|reveal|invent|repeat|start|begin|end|ask|offer|claim|recommend|suggest|exceed|add|insult|swear|sound|tell|go"
    r"|discuss|contradict|omit|guess|fail|answer|respond|reply|quote|talk|lie|leak|copy)(?:s|es|ing)?)\b",
    re.IGNORECASE,
)
_NEGATIVE = re.compile(
    rf"(?:{SUBJECT} )?(?:(?:must|should|does|do|is) not|never|no|avoids?|\w+n't|cannot)\b", re.IGNORECASE
)


class Place(NamedTuple):
    origin: str
    line: int

    def error(self, problem: str, remedy: str) -> JudgecError:
        return JudgecError(f"{self.origin}, line {self.line}: {problem}", remedy)


def plain(text: str) -> str:
    """Text on one line, without checkbox or emphasis marks. Quotations and code keep theirs."""
    text = re.sub(r"^\[[ xX✓]?\] ", "", " ".join(text.split()))
    emphasis = (
        r'("[^"]*"|`[^`]*`)|(?<![\w*])(\*{1,3}|__?)(?=[^\s*_])((?:(?!\2).){1,300}?)(?<=[^\s*])\2(?![\w*])|\\([^\w\s])'
    )
    return re.sub(emphasis, lambda match: match[1] or match[3] or match[4], text)


def read_weight(written: object, place: Place) -> float:
    """A weight from a number, or from text such as "30%" or "-5 points"."""
    text = str(written)
    number = re.search(rf"{_NUMBER}(?:e[+-]?\d+)?|\.\d+", text) if isinstance(written, str | int | float) else None
    weight = float(number[0].replace(",", ".")) if number else math.nan
    if not math.isfinite(weight) or weight == 0:
        raise place.error(
            f"{text[:40]!r} is not a usable weight.", "Write a number other than 0, such as 2 or 30%, or leave it out."
        )
    return Percent(weight) if "%" in text else weight


def take_weight(text: str, place: Place) -> tuple[str, float | None]:
    """The text without its stated weight, and that weight."""
    quoted = [match.span() for match in re.finditer(r'"[^"]*"|`[^`]*`', text)]
    for match in _WEIGHT.finditer(text):
        if not any(start < match.start() < end for start, end in quoted):
            before, after = text[: match.start()].rstrip(), text[match.end() :].lstrip()
            gap = "" if after[:1] in ":.,*" or not before.strip("*") else " "
            return f"{before}{gap}{after}".lstrip(":-–— "), read_weight(match[0].replace(" - ", " "), place)
    return text, None


def read_item(written: str, place: Place) -> Requirement:
    """A requirement from text such as "**Tone** (30%): Is polite". Its weight may still be negative."""
    written = " ".join(with_literals_fenced(written).split())
    text, weight = take_weight(re.sub(r"^\[[ xX✓]?\] ", "", written), place)
    text, tags = _without_tags(re.sub(r"(?i)^\**(never|must not|do not|avoid|always)(?::\**|\**:) ", r"\1 ", text))
    text, name = re.sub(rf"({_LITERAL})| (:)", r"\1\2", text).strip(), ""
    if (named := _NAMED.fullmatch(text)) and is_name(label := named[1] or named[3]):
        body = plain(named[2] or named[4])
        # "Language: French" and "Regex: `a+`" need their labels to mean anything.
        is_lone = label.lower() == "language" and " " not in body
        needs_label = is_lone or (body.startswith(("`", "{{")) and parse_constraints(f"{label}: {body}"))
        name, text = label.strip(), f"{label}: {body}" if needs_label else body
    elif named and named[1]:
        # A bold label that is no mere name, as in "**Uses the fact**: Makes use of it", is part of the meaning.
        body, whole = plain(named[2]), f"{named[1]} {plain(named[2])}"
        if parse_constraints(whole):
            text = whole
        elif not re.search(r"(?i)^(?:if|when|unless)\b|\b(?:must|should|never|not|no|avoid)\b", named[1]):
            name, text = named[1].strip(), body if parse_constraints(body) else text
        else:
            name = named[1].strip()
    text, more_tags = _without_tags(plain(text))
    return Requirement(text.strip(), name=name, weight=weight, rule=tags or more_tags)


def _without_tags(text: str) -> tuple[str, bool]:
    bare = re.sub(rf"(?i)({_LITERAL})|{_RULE_TAG}", r"\1", text)
    return bare, bare != text


def is_name(label: str) -> bool:
    """Whether a label names a criterion ("Tone") and is not the start of one ("Must include")."""
    return len(label.split()) <= 5 and not _NOT_A_NAME.search(label.replace("Use of", "").replace(" of ", " "))


def starts_with_verb(text: str) -> bool:
    """Such as "Uses a greeting" or "Be brief", but not "Use of sources" or "Answer quality"."""
    first, _, rest = text.partition(" ")
    is_verb = _VERB.fullmatch(first) and not first.endswith("ing") and first.lower() not in ("answer", "reply")
    return bool(rest) and not rest.startswith(("of ", "and ", "& ")) and bool(is_verb or _takes_an_object(first, rest))


def _takes_an_object(first: str, rest: str) -> bool:
    return (
        first.endswith("s") and re.match(r"""(?i)(?:the|an?|any|all|that|about|more|over)\b|["'\d]""", rest) is not None
    )


def states_a_rule(text: str) -> bool:
    return _RULE.search(re.sub(r'"[^"]*"|`[^`]*`|\b(?:that|which|what|who) .*', "", text)) is not None


def finish(requirement: Requirement) -> Requirement:
    """Turn negative points into a penalty, and mark a must/never rule."""
    weight = requirement.weight
    if weight is not None and weight < 0:
        return replace(requirement, text=negate(requirement.text), weight=-weight, penalty=True, rule=False)
    # With points of its own, a "must" is worth those points.
    worded = weight is None and not requirement.penalty and states_a_rule(requirement.text)
    return replace(requirement, rule=requirement.rule or worded)


def lower_first(text: str) -> str:
    first = text.partition(" ")[0]
    return text[0].lower() + text[1:] if first[1:].islower() or first == "A" else text


def negate(fault: str) -> str:
    """What a response without this fault does: "Uses emoji" gives "Never uses emoji"."""
    fault = re.sub(rf"(?i)^(?:if )?{SUBJECT} (?=\w+s\b)|^if (?=\w+s\b)", "", fault)
    if undone := re.match(r"(?i)(?:fails? to|does not|doesn't|neglects to|forgets to) (.+)", fault):
        return f"Does {undone[1]}"
    if undone := re.match(r"(?i)(is|are) not (.+)|(?:no|missing|lacks) (.+)", fault):
        return f"Is {undone[2]}" if undone[2] else f"Has {undone[3]}"
    first, _, rest = fault.partition(" ")
    if first.lower() in ("is", "are"):
        return f"Is not {rest}"
    if re.search(r"(?i)^(?!is|has)(?:\S+ ){1,4}(?:is|are|was|were) ", fault) and not _VERB.match(fault):
        return f"It is not the case that {lower_first(fault)}"
    return f"{'Never' if starts_with_verb(fault) else 'Avoids'} {lower_first(fault)}"


def forbid(item: str) -> str:
    """An item from a list of things not to do, which may or may not repeat the "not"."""
    return item if _NEGATIVE.match(item) else negate(item)


def complete(stem: str, item: str) -> str:
    """An item joined to its lead-in: "The reply must never" and "Use emoji"."""
    if stem.endswith((",", ":")) or ", " in stem or ": " in stem:  # A condition or a topic holds whatever follows.
        return f"{stem} {lower_first(item)}"
    if re.match(rf"(?i){SUBJECT} (?:must|should|is|has|does|never)\b|(?:must|should|never|always)\b", item):
        return item
    if _NEGATIVE.match(item) and not item.lower().startswith("avoid"):
        return item
    return f"{stem} {lower_first(item)}"
