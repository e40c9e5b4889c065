"""Exact ways in which a claim departs from its source: a number, date or name, or a negation."""

import math

from judgec.kit.lazy import once_per_text, pattern
from judgec.kit.numbers import Quantity, find_quantities
from judgec.kit.opposites import ANY_OPPOSITE, OPPOSITES
from judgec.kit.passages import passages_of, terms
from judgec.kit.text import Text
from judgec.kit.tokens import CONTENT_STEMS, stem

_EVIDENCE_WORDS = 70
_SIZES = {"k": "thousand", "m": "million", "b": "billion"}
_SHORT_SIZE = r"([$€£] ?\d[\d.,]*+|\d(?= ?(?:[mb]l?n)\b)) ?([kKmMbB])(?:l?n)?\b"
_BETWEEN_FIGURES = r"(?:;|,? (?:and|while|but|whereas)) (?=(?:[^\W\d][\w-]*+ ){3})"
_SPLIT_NUMBER = r"(?<=\d,) (?=\d{3}\b)|(?<=\d\.) (?=\d)"
_LOOSE_COMMA = r"(?<=\d) , (?=\d{3}\b)"
_ROUGHLY = r"(?i)\b(?:about|around|roughly|approximately|nearly|almost|over|under|(?:more|less|fewer) than)\b|~"
_DAYS_AND_MONTHS = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february april june july august september
    october november december""".split()  # noqa: SIM905
)
_SPELLED = {
    "a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "eleven": 11, "twelve": 12, "twenty": 20, "thirty": 30, "sixty": 60, "ninety": 90,
}  # fmt: skip
_SPELLED_SPAN = rf"(?i)\b({'|'.join(_SPELLED)})(?=[ -](?:minute|hour|day|week|month|year)s?\b)"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NEGATION = (
    r"\b(?:not(?! only| just)|no|never|cannot|neither|nor|none|nobody|nothing|without|unable to|fail(?:s|ed)? to)\b"
    r"|n't\b"
)
_ENDS_SCOPE = r"[,;:.!?()]| (?:but|and|while|although|because|if|unless|so) "
_NEGATING_PREFIX = r"(?:non-?|un(?!der|i)|in(?=eligib|valid|compat|correct|suffic)|im(?=poss)|il(?=legal))([a-z]{4,})"
_UP = frozenset(map(stem, "increase rise rose grew grow higher improve gain larger faster raise".split()))  # noqa: SIM905
_DOWN = frozenset(map(stem, "decrease fall fell shrank lower decline drop reduce smaller slower worsen".split()))  # noqa: SIM905


def wrong_facts(claim: Text, source: Text) -> tuple[str, ...]:
    """The claim's numbers and dates that its own evidence lacks or gives to something else, and its names that the
    source never gives. "12 months" is "1 year", and "about 3 million" is 2.96 million."""
    passages = passages_of(source)
    picked = passages.best(claim, max(_EVIDENCE_WORDS, 6 * claim.word_count))
    evidence = passages.joined(picked)
    # Text from a scan or a tokeniser may have a space inside a number, so both readings count.
    if (closed := pattern(_SPLIT_NUMBER).sub("", evidence)) != evidence:
        evidence = Text(f"{evidence} {closed}")
    slack = 0.1 if pattern(_ROUGHLY).search(claim) else 1e-6
    near = [passages.all[at] for at in picked]
    wrong = [
        f"{quantity.value if written is None else written:.15g}"
        for clause in map(Text, pattern(_BETWEEN_FIGURES).split(pattern(_LOOSE_COMMA).sub(",", claim)))
        for written, quantity in _figures(clause)
        if not _is_given(written, quantity, evidence, slack) or _is_misplaced(written, quantity, clause, near, slack)
    ]
    known = {word[:3] for word in evidence.vocabulary}
    wrong += [word for word in sorted(claim.vocabulary & _DAYS_AND_MONTHS) if word[:3] not in known]
    # These two are months only with a capital.
    wrong += [
        word.lower() for word in pattern(r"(?<= )(?:March|May)\b").findall(claim) if word[:3].lower() not in known
    ]
    names = claim.names - {"march"} - _DAYS_AND_MONTHS if 2 * len(claim.names) <= claim.word_count else frozenset()
    return (*wrong, *(name for name in sorted(names) if name.isalpha() and not passages.mentions(name)))


def is_reversed(claim: Text, source: Text) -> bool:
    """Whether the claim denies what its closest passage states, states what it denies, or turns a rise into a fall."""
    passages = passages_of(source)
    near = [passages.all[at] for at in passages.best(claim, _EVIDENCE_WORDS)]
    if not near:
        return False
    # Only a passage that is mostly about the same things can be contradicted, and any one of those can agree.
    own = frozenset().union(*_affirmed(claim))
    shared = [len(own & (stated | denied)) for stated, denied in map(_affirmed, near)]
    rivals = [each for each, count in zip(near, shared, strict=True) if count == max(shared) and 2 * count >= len(own)]
    return bool(rivals) and all(_clash(claim, each) for each in rivals)


def opposites_in(claim: Text, source: Text) -> tuple[str, ...]:
    """The claim's words that its evidence has only the opposite of, as "loss" for "profit"."""
    own = _all_stems(claim)
    if own.isdisjoint(ANY_OPPOSITE):
        return ()
    passages = passages_of(source)
    evidence = passages.joined(passages.best(claim, max(_EVIDENCE_WORDS, 3 * claim.word_count)))
    given = _all_stems(evidence)
    denied = _affirmed(claim)[1] | _affirmed(evidence)[1]
    turned = set[str]()
    for ends in OPPOSITES:
        for one, other in (ends, ends[::-1]):
            # "Not expensive" does say "cheap".
            if given & other and not (given & one or own & other or any(word[:5] in denied for word in one | other)):
                turned |= own & one
    return tuple(word for word in dict.fromkeys(claim.words) if stem(word) in turned)


def _all_stems(text: Text) -> set[str]:
    return set(map(stem, pattern("[a-z]++").findall(text.lowered)))


def _clash(claim: Text, passage: Text) -> bool:
    (stated, denied), (given, refused) = _affirmed(claim), _affirmed(passage)
    turned = _direction(claim) * _direction(passage) < 0
    drops_a_denial = bool(stated & (refused - given)) and not denied
    adds_a_denial = bool(denied & (given - refused)) and not refused & (stated | denied)
    return (drops_a_denial or adds_a_denial) != turned


def _direction(text: Text) -> int:
    return bool(text.keywords & _UP) - bool(text.keywords & _DOWN)


def _affirmed(text: Text) -> tuple[frozenset[str], frozenset[str]]:
    """The stems that are stated, and those that a negation governs: the two content words after it."""
    stated, denied = set[str](), set[str]()
    for clause in pattern(_ENDS_SCOPE).split(text.lowered):
        for number, part in enumerate(pattern(_NEGATION).split(clause)):
            words = [word for word in Text(part).words if CONTENT_STEMS[word]]
            for at, word in enumerate(words):
                prefixed = pattern(_NEGATING_PREFIX).fullmatch(word)
                is_denied = (number > 0 and at < 2) != bool(prefixed)
                (denied if is_denied else stated).add(stem(prefixed[1] if prefixed else word)[:5])
    return frozenset(stated), frozenset(denied)


@once_per_text
def _figures(text: Text) -> list[tuple[float | None, Quantity]]:
    """Each number in digits, and each span of time in words, as written and in base units."""
    # A decade, as in "the 1980s", is no exact figure.
    bare = pattern(r"\b\d{1,3}0'?s\b").sub("", text)
    text = Text(pattern(_SHORT_SIZE).sub(lambda short: f"{short[1]} {_SIZES[short[2].lower()]}", bare))
    spelled = Text(pattern(_SPELLED_SPAN).sub(lambda word: str(_SPELLED[word[1].lower()]), text))
    pairs = zip(find_quantities(spelled._in_english_notation, with_units=False), spelled.quantities, strict=True)
    return [(each.value if each.value in text.numbers else None, quantity) for each, quantity in pairs]


def _is_given(written: float | None, quantity: Quantity, evidence: Text, slack: float) -> bool:
    def same(first: float, second: float) -> bool:
        is_year = not quantity.unit and first % 1 == 0 and 1500 < first < 2100
        return math.isclose(abs(first), abs(second), rel_tol=0 if is_year else slack)

    figures = _figures(evidence)
    if written is None or any(each.unit == quantity.unit and same(each.value, quantity.value) for _, each in figures):
        return True
    if units := [each.unit for value, each in figures if value == written]:
        # The same digits with another unit are another fact.
        return not quantity.unit or not all(units)
    values = [*evidence.numbers, *(at for at, word in enumerate(_ORDINALS, 1) if word in evidence.vocabulary)]
    return any(same(value, written) for value in values) or (written == 1 and "one" in evidence.vocabulary)


def _is_misplaced(written: float | None, quantity: Quantity, claim: Text, near: list[Text], slack: float) -> bool:
    """Whether a passage that fits the claim's words better has another figure of the same kind."""
    words = {term for term in terms(claim) if term[0].isalpha()}
    fits = [(len(words & terms(each)), _is_given(written, quantity, each, slack), each) for each in near]
    own = {each for _, each in _figures(claim)}
    with_it = max((fit for fit, has, _ in fits if has), default=len(words))
    return any(
        not has
        and fit > with_it
        and fit >= 0.85 * len(words)
        and any(other.unit == quantity.unit and other not in own for _, other in _figures(each))
        for fit, has, each in fits
    )
