"""Finding a gold in words, such as a name or a short phrase, in a reply."""

import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple

from judgec.kit.answers.notation import in_digits
from judgec.kit.lazy import WordCache, pattern
from judgec.kit.tokens import STOPWORDS, stem

_WORD = (
    r"[\u3040-\u9fff]|\d+(?:[.,]\d+)*(?:st|nd|rd|th)?|(?:[A-Z]\.){2,}"
    r"|[a-z]+(?=[A-Z][a-z])|[^\W\d_\u3040-\u9fff]+(?:'[^\W\d_]+)?[+#]*"
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_NUMERALS = {2: "ii", 3: "iii", 4: "iv", 6: "vi", 7: "vii", 8: "viii", 9: "ix", 11: "xi", 12: "xii", 13: "xiii"}
_NUMERALS |= {14: "xiv", 15: "xv", 16: "xvi", 17: "xvii", 18: "xviii"}
# Before a name, these make it another one: "West Virginia", "New Mexico".
_MAKES_ANOTHER = ("north", "south", "east", "west", "new")
_SAME = {word: str(at) for at, word in enumerate(_ORDINALS, start=1)} | {
    "st": "saint", "mt": "mount", "bce": "bc", "ce": "ad", "usa": "us", "jr": "junior",
    "feet": "ft", "foot": "ft", "inch": "in", "inches": "in",
} | {numeral: str(at) for at, numeral in _NUMERALS.items()}  # fmt: skip
_MINOR = STOPWORDS - {"no", "not", "us", "before", "after", "above", "below", "up", "down", "over", "under", "off"} | {
    "approximately", "around", "roughly", "nearly", "almost", "sir", "dr", "mr", "mrs", "ad", "junior",
}  # fmt: skip
WHOLE, REORDERED, SHORTENED, _ANOTHER = 1.0, 0.85, 0.75, 0.1
# From here to 0.5, the reply holds a part of the gold and nothing against it.
PART = 0.3


class Word(NamedTuple):
    key: str
    start: int
    end: int
    is_minor: bool
    is_capital: bool


class Match(NamedTuple):
    score: float
    start: int
    end: int


def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    word = "".join(letter for letter in letters if not unicodedata.combining(letter)).replace("ø", "o")
    if word[0].isdigit():
        return word.replace(",", "").rstrip("stndrh")
    word = word.replace(".", "").removesuffix("'s").replace("'", "")
    return _SAME.get(word) or (in_digits(word) if word != "one" else "1")


_FOLDED, _STEMS = WordCache(_fold), WordCache(stem)


def words_of(text: str) -> list[Word]:
    return [
        Word(key := _FOLDED[found[0]], *found.span(), key in _MINOR, found[0][0].isupper())
        for found in pattern(_WORD).finditer(text)
    ]


def spellings(gold: str) -> list[str]:
    """A gold, and its aliases: "Mumbai (Bombay)" is also "Mumbai", and 'Leon "Kida" Burns' also "Leon Burns"."""
    if years := pattern(r"\b(\d\d)(\d\d ?- ?)\1?(\d\d)\b").search(gold):
        return [gold.replace(years[0], years.expand(form)) for form in (r"\1\2\3", r"\1\2\1\3")]
    if pattern(r"\d%? to \d").search(gold):
        return [gold, gold.replace(" to ", "-")]
    found = pattern(r'(.+?) ?(?:\(([^()]+)\)|["“]([^"”]+)["”])(.*)').fullmatch(gold)
    if not found:
        return [gold]
    inner = found[2] or found[3]
    return [gold, found[1] + found[4], *([inner] if inner[0].isupper() and not pattern(r"\d").search(inner) else [])]


def find_gold(gold: list[Word], reply: list[Word], asked: frozenset[str]) -> list[Match]:
    """Each place where the reply holds the gold, or else the place where it holds most of it."""
    keys, joined = [word.key for word in reply], "".join(word.key for word in gold)
    major = [word for word in gold if not word.is_minor] or gold
    if whole := _runs(joined, reply) or _runs("".join(word.key for word in major), reply):
        ends = {
            word.end + 1 for word in reply if word.is_capital and word.key in _MAKES_ANOTHER and word.key not in asked
        }
        return [match._replace(score=_ANOTHER) if match.start in ends else match for match in whole]
    # Words of the question tell nothing, as "dynasty" in "Ming dynasty".
    wanted = [word for word in major if _STEMS[word.key] not in asked] or major
    places = {word: [at for at, key in enumerate(keys) if _is_same_word(word, key)] for word in wanted}
    found = [word for word in wanted if places[word]]
    if not found:
        return _abbreviated(major, reply)
    anchor = min(
        places[found[-1]], key=lambda at: sum(min(abs(at - other) for other in places[word]) for word in found)
    )
    near = [min(places[word], key=lambda at: abs(at - anchor)) for word in found]
    near = [at for at in near if abs(at - anchor) <= 3 * len(gold) + 2]
    span = reply[min(near)].start, reply[max(near)].end
    share = len(near) / len(wanted)
    if any(word.key[0].isdigit() and not places[word] for word in wanted):
        return [Match(0.25 * share, *span)]
    is_name = all(word.is_capital for word in major)
    if share == 1 and (len(wanted) == len(major) or not _is_another_name(major, reply, near, asked)):
        return [Match(REORDERED, *span)]
    offered = [word for word in reply if not word.is_minor and _STEMS[word.key] not in asked]
    is_part_of_gold = all(any(_is_same_word(each, word.key) for each in gold) for word in offered)
    if is_name:
        is_other = _is_another_name(major, reply, near, asked)
        has_ends = places.get(major[0]) and places.get(major[-1]) and max(near) - min(near) <= len(gold)
        if has_ends or (found[-1] == wanted[-1] and not is_other and _is_telling(found[-1])):
            return [Match(SHORTENED, *span)]
        return [
            Match(
                0.6 if is_part_of_gold and share >= 0.5 and len(near) > 1 else 0.4 * share * (0.5 if is_other else 1),
                *span,
            )
        ]
    if len(major) == 2 and len(found) == 1 and _is_replaced(reply, anchor, 1 if found[0] is major[0] else -1, asked):
        return [Match(2 * _ANOTHER, *span)]
    return [Match(0.65 if is_part_of_gold else 0.2 + 0.6 * share if share > 0.5 else 0.6 * share + 0.1, *span)]


def _runs(joined: str, reply: list[Word]) -> list[Match]:
    """Where the reply spells these letters, whatever its spaces and hyphens."""
    matches = []
    for at, first in enumerate(reply):
        spelt = ""
        for word in reply[at : at + 60] if joined.startswith(first.key) else ():
            if spelt[-1:].isdigit() and word.key[0].isdigit() and joined.isdigit():
                break
            spelt += word.key
            if spelt == joined:
                matches.append(Match(WHOLE, first.start, word.end))
            if not joined.startswith(spelt):
                break
    return matches


def _is_same_word(gold: Word, key: str) -> bool:
    if gold.key[:1] != key[:1]:
        return False
    if _STEMS[gold.key] == _STEMS[key]:
        return True
    shorter, longer = sorted((gold.key, key), key=len)
    if len(shorter) < 5 or not shorter.isalpha() or len(longer) - len(shorter) > 3:
        return False
    # A slip of one letter, or another ending. "Austria" and "Australia" differ by more.
    is_slip = len(longer) - len(shorter) <= 1 and SequenceMatcher(None, shorter, longer).ratio() > 0.87
    return is_slip or (longer.startswith(shorter) and not gold.is_capital)


def _is_replaced(reply: list[Word], at: int, step: int, asked: frozenset[str]) -> bool:
    """Whether another word stands where the gold's other word would, as in "carbon monoxide" for "carbon dioxide"."""
    other = reply[at + step] if 0 <= at + step < len(reply) else None
    return bool(other and not other.is_minor and _STEMS[other.key] not in asked)


def _is_telling(word: Word) -> bool:
    """Whether the last word of a name can stand for it, as a surname does."""
    kinds = "city state states island islands river ocean sea lake war stadium park university company empire republic"
    return len(word.key) > 2 and word.key not in kinds.split()


def _is_another_name(gold: list[Word], reply: list[Word], near: list[int], asked: frozenset[str]) -> bool:
    """Whether the shared words go on from a different first name, as in "Emmitt Smith" for "Timmy Smith"."""
    before = reply[min(near) - 1] if min(near) else None
    if not before or before.is_minor or reply[min(near)].start - before.end > 2 or stem(before.key) in asked:
        return False
    if not (before.is_capital or len(reply) <= len(gold) + 1) or _is_same_word(gold[0], reply[min(near)].key):
        return False
    # An initial, or a short form such as "Chris".
    if before.key == "".join(word.key[0] for word in gold[:-1]):
        return False
    return not any(
        word.key.startswith(before.key[:3]) or before.key[:1] == word.key or before.key.endswith(word.key)
        for word in gold[:-1]
    )


def _abbreviated(gold: list[Word], reply: list[Word]) -> list[Match]:
    """Where one side gives the initials of the other, as "UK" for "United Kingdom"."""
    major = [word for word in reply if not word.is_minor]
    if len(gold) > 1 and all(word.is_capital for word in gold):
        initials = "".join(word.key[0] for word in gold)
        return [Match(SHORTENED, word.start, word.end) for word in major if word.is_capital and word.key == initials]
    size = len(gold[0].key)
    runs = [major[at : at + size] for at in range(len(major) - size + 1)] if len(gold) == 1 and 1 < size < 6 else []
    return [
        Match(SHORTENED, run[0].start, run[-1].end)
        for run in runs
        if gold[0].is_capital and "".join(word.key[0] for word in run if word.is_capital) == gold[0].key
    ]
