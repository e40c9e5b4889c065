"""Words, and the English facts about single words."""

from judgec.kit.lazy import WordCache, pattern
from judgec.kit.variants import usual_characters
from judgec.kit.version import since

_JOINER = r"(?:['\-]|(?<=\d)[.,](?=\d))"
_ASCII_WORD = rf"[A-Za-z0-9]++(?:{_JOINER}[A-Za-z0-9]++)*+"
# Chinese and Japanese have no spaces, so each character counts as a word, as word processors count them.
_IDEOGRAPH = "\u3040-\u30fa\u30fc\u3400-\u9fff"
# Python's \w leaves out the combining marks that Indic, Thai, Arabic and Hebrew words contain.
_MARK = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e"
_LETTERS = rf"[^\W_{_IDEOGRAPH}]++(?:[{_MARK}]++[^\W_{_IDEOGRAPH}]*+)*+"
_ANY_WORD = rf"{_LETTERS}(?:{_JOINER}{_LETTERS})*+|[{_IDEOGRAPH}]"

STOPWORDS = frozenset(
    """a about above after again against all also am an and any are aren't as at be because been before being below
    between both but by can can't cannot could couldn't did didn't do does doesn't doing don't down during each few for
    from further had hadn't has hasn't have haven't having he he's her here here's hers herself him himself his how i
    i'd i'll i'm i've if in into is isn't it it's its itself just let's may me might more most much must my myself n't
    no nor not now of off on once one only or other our ours ourselves out over own s same shall she she's should
    shouldn't so some such than that that's the their theirs them themselves then there there's these they they're
    they've this those through to too under until up upon us very was wasn't we we'll we're we've were weren't what
    what's when where whether which while who whom whose why will with within without won't would wouldn't you you'd
    you'll you're you've your yours yourself""".split()  # noqa: SIM905
)

_SUFFIXES = ("ations", "ation", "ments", "ment", "ness", "ings", "ing", "ies", "ied", "ed", "ly", "es", "s")
_SHORTEST_STEM = 3


def find_words(text: str) -> list[str]:
    """The words of a text in their own case. "don't", "well-known" and "3.14" are one word each."""
    if text.isascii():
        return pattern(_ASCII_WORD).findall(text)
    text = usual_characters(text) if since(2) else text.replace("’", "'")
    # Most English is only a dash or a quotation mark away from the faster pattern.
    has_other_letters = pattern(r"[^\W\x00-\x7f]").search(text)
    return pattern(_ANY_WORD if has_other_letters else _ASCII_WORD).findall(text)


def stem(word: str) -> str:
    """A lower-case English word without its ending, so that "refunds" and "refunded" match."""
    word = word.removesuffix("'s")
    for suffix in _SUFFIXES if word.endswith(_SUFFIXES) else ():
        if word.endswith(suffix) and len(word) - len(suffix) >= _SHORTEST_STEM and not word.endswith("ss"):
            word = word[: -len(suffix)] + ("y" if suffix in ("ies", "ied") else "")
            break
    if len(word) > _SHORTEST_STEM and (word[-1] == "e" or (word[-1] == word[-2] and word[-1].isalpha())):
        return word[:-1]
    return word


def _count_syllables(word: str) -> int:
    groups = len(pattern("[aeiouy]+").findall(word))
    silent_ending = pattern("(?:[^aeiouyl]e|[aeiouy]le|[^aeiouytd]ed|[^aeiouyscxzgl]es)$").search(word[-3:])
    return max(1, groups - bool(silent_ending))


CONTENT_STEMS = WordCache(lambda word: "" if word in STOPWORDS else stem(word))
SYLLABLES = WordCache(_count_syllables)
