"""Reading a criterion in full, or not at all."""

import re
from functools import cache
from typing import NamedTuple

from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.forms import Either
from judgec.kit.constraints.frames import Frame, opens_a_requirement, read_closing, read_frame
from judgec.kit.constraints.lexer import Phrase
from judgec.kit.constraints.literals import with_literals_fenced
from judgec.kit.constraints.reading import Rule
from judgec.kit.constraints.rules import CRITERION_RULES, RULES
from judgec.kit.lazy import pattern
from judgec.kit.version import since

_MAX_CHARACTERS, _MAX_WITH_LITERALS = 2000, 100_000
_MAX_TOKENS = 150
_JOINER = r"(?:[,.] |please )*(?:(and|or|nor|but|/|as well as|plus) )?"
_REST_OF_LIST = r"(?:, (?!and |or )\S+ )*(?:, )?(?:and|or) \S+ "


class Match(NamedTuple):
    rule: Rule
    match: re.Match[str]


def parse_constraints(criterion: str) -> tuple[Constraint, ...]:
    """The constraints that say all that `criterion` says; none unless every word of it is understood."""
    if len(criterion) > (
        _MAX_WITH_LITERALS if pattern("(?i)schema|substring|exactly").search(criterion) else _MAX_CHARACTERS
    ):
        return ()
    phrase = Phrase(with_literals_fenced(criterion), is_criterion=True) if since(2) else Phrase(criterion)
    if len(phrase.tokens) > _MAX_TOKENS:
        return ()
    return tuple(dict.fromkeys(_Parser(phrase).parse(0, None, "") or ()))


@cache
def rules_by_trigger() -> dict[str, list[int]]:
    """For each token, the rules for which it is the rarest thing they need."""
    index: dict[str, list[int]] = {}
    for number, rule in enumerate(RULES):
        for token in rule.pattern.needs[0]:
            index.setdefault(token, []).append(number)
    return index


def possible_rules(kinds: set[str]) -> list[Rule]:
    """The rules that a text with these tokens could match, in the grammar's order."""
    index = rules_by_trigger()
    numbers = sorted({number for kind in kinds & index.keys() for number in index[kind]})
    return [RULES[number] for number in numbers if not any(map(kinds.isdisjoint, RULES[number].pattern.needs))]


def find_matches(phrase: Phrase) -> list[Match]:
    """Every match of every rule, overlapping ones too: from left to right, and then longest first."""
    matches, kinds = [], {token.kind for token in phrase.tokens}
    own = [
        rule for rule in CRITERION_RULES if phrase.is_criterion and not any(map(kinds.isdisjoint, rule.pattern.needs))
    ]
    for rule in own + possible_rules(kinds):
        start = 0
        while match := rule.pattern.regex.search(phrase.skeleton, start):
            matches.append(Match(rule, match))
            start = match.start() + 1
    return sorted(matches, key=lambda found: (found.match.start(), -found.match.end()))


def sample_end(skeleton: str, end: int) -> int:
    """Where a constraint ends, past any "such as [name]", which shows what is meant and asks for nothing more."""
    sample = pattern(r"(?:, )?(?:such_as|like) (?:[,:] )?S ").match(skeleton, end)
    return sample.end() if sample else end


def carry(frame: Frame, previous: Frame | None, joiner: str, heart: str) -> Frame:
    """The frame of a constraint that follows another: "no emoji or links" denies both."""
    if previous is None or frame.negated:
        return frame
    if joiner in ("or", "nor", "/"):
        return Frame(frame.words or previous.words, previous.negated)
    if frame.words or joiner in ("but", "."):
        return frame
    # A quantity or a form starts afresh: "no emoji and under 100 words".
    if previous.negated and not {"N", "json", "lowercase", "uppercase", "start", "end"}.isdisjoint(heart.split()):
        return frame
    return previous


class _Parser:
    """A criterion is constraints joined by "and", "or" and commas, each with its frame."""

    def __init__(self, phrase: Phrase) -> None:
        self.phrase = phrase
        self.matches = find_matches(phrase)
        self.dead_ends: set[tuple[int, Frame | None, str]] = set()

    def parse(self, start: int, previous: Frame | None, joiner: str) -> list[Constraint] | None:
        if (start, previous, joiner) in self.dead_ends:
            return None
        for rule, match in self.matches:
            if match.start() >= start and (constraints := self._parse_from(start, previous, joiner, rule, match)):
                return constraints
        self.dead_ends.add((start, previous, joiner))
        return None

    def _parse_from(
        self, start: int, previous: Frame | None, joiner: str, rule: Rule, match: re.Match[str]
    ) -> list[Constraint] | None:
        skeleton = self.phrase.skeleton
        before = skeleton[start : match.start()]
        if not opens_a_requirement(before):
            return None
        passive, end = read_closing(skeleton, sample_end(skeleton, match.end()))
        if (frame := read_frame(before, passive)) is None:
            return None
        if not before and not passive and previous is None:
            frame = self._shared_verb(end) or frame
        elif passive and previous is not None and not before and joiner != "." and frame != previous:
            return None
        frame = carry(frame, previous, joiner, match[0])
        if not (constraints := rule.read(self.phrase, match, frame)):
            return None
        joint = pattern(_JOINER).match(skeleton, end)
        assert joint is not None
        if joint.end() == len(skeleton):
            return None if joint[1] else constraints
        following = joint[1] or ("." if "." in joint[0] else ",")
        if not joint[0] and not skeleton.startswith(("with ", "without ", "in ", "use ", "that ", "as "), end):
            return None
        if not joint[0]:
            if frame.negated or not _describes_the_whole(constraints):
                return None  # "No links in a table" is about the table.
            following = "."
        rest = self.parse(joint.end() + (5 if skeleton.startswith("that ", joint.end()) else 0), frame, following)
        if rest is None:
            return None
        if following in ("or", "/") and not frame.negated:
            simple = previous is None and len(constraints) == len(rest) == 1
            return [Either((constraints[0], rest[0]))] if simple else None
        return constraints + rest

    def _shared_verb(self, end: int) -> Frame | None:
        """The frame at the end of a list such as "emoji and links are forbidden", which holds for every item."""
        rest = pattern(_REST_OF_LIST).match(self.phrase.skeleton, end)
        passive = read_closing(self.phrase.skeleton, rest.end())[0] if rest else ""
        return read_frame("", passive) if passive else None


def _describes_the_whole(constraints: list[Constraint]) -> bool:
    last = constraints[-1]
    return type(last).__name__ in ("Json", "Language", "LetterCase") or getattr(last, "unit", "") in (
        "words", "sentences", "paragraphs", "characters", "Markdown marks",
    )  # fmt: skip
