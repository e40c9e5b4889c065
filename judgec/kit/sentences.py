"""Sentence boundaries: right on abbreviations, decimals, lists, wrapped lines and Chinese."""

from judgec.kit.lazy import Locales, pattern

_END = r"""[.!?…](?<![.!?…].)[.!?…]*+["'”’)\]*_]*+(?:[ \t]++|$)"""
_ANY_END = _END + r"|[。！？؟।]++[”’」』）]*+\s*+"
_MARKER = r"(?:#{1,6}[ \t]++|>[ \t]*+|[-*+•][ \t]++|\**+\d{1,3}[.)]\**+[ \t]++)++"
_MARKER_STARTS = frozenset("#>-*+•0123456789")

# These never end a sentence.
_TITLES = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "st", "mt", "vs", "e.g", "i.e", "cf", "approx", "gen", "sen", "rep", "gov", "rev"}
    | {"capt", "lt", "col", "sgt", "p.s", "p.p.s"}
)
# These end one only before a capital letter.
_ABBREVIATIONS = frozenset(
    {"etc", "inc", "ltd", "co", "corp", "jr", "sr", "al", "fig", "vol", "pp", "dept", "est", "ave", "oz", "lb", "lbs"}
    | {"jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec", "a.m", "p.m", "ph.d"}
)
_OPENERS = frozenset({"The", "It", "He", "She", "They", "We", "I", "This", "That", "But", "In", "Then", "However", "A"})
_LONGEST_ABBREVIATION = 12


def split_sentences(prose: str, language: str = "") -> list[str]:
    """The sentences of text that holds no code blocks. A heading or list item is a sentence, without its marker.
    `language` is the code of any but English."""
    has_word = pattern(r"[^\W_]").search
    if language:
        split = Locales.load().split_line
        return [each for line in _unwrapped_lines(prose) for each in split(line, language) if has_word(each)]
    ends = pattern(_END if prose.isascii() else _ANY_END)
    sentences = []
    for line in _unwrapped_lines(prose):
        start = 0
        for end in ends.finditer(line):
            if end.end() == len(line):
                break
            if _ends_sentence(line, end.start(), end.end()):
                sentences.append(line[start : end.end()].rstrip())
                start = end.end()
        sentences.append(line[start:])
    return [sentence for sentence in sentences if has_word(sentence)]


def _unwrapped_lines(prose: str) -> list[str]:
    blocks: list[list[str]] = []
    is_open = False
    for raw in prose.split("\n"):
        line = raw.strip()
        if not line:
            is_open = False
            continue
        if is_open and line[0].islower():
            blocks[-1].append(line)
        else:
            marker = pattern(_MARKER).match(line) if line[0] in _MARKER_STARTS else None
            blocks.append([line[marker.end() :] if marker else line])
        is_open = line[0] != "#" and line[-1] not in ".!?:"
    return [" ".join(block) for block in blocks]


def _ends_sentence(line: str, start: int, end: int) -> bool:
    following = line[end]
    if line[start + 1] != " " and following.islower() and line[start] in ".!?…":
        return False  # an ellipsis, or a quotation inside the sentence
    if line[start] != ".":
        return True
    written = line[max(0, start - _LONGEST_ABBREVIATION) : start].rpartition(" ")[2].lstrip("(\"'*")
    word = written.lower()
    if word in _TITLES:
        return False
    if word in _ABBREVIATIONS:
        return following.isupper()
    if word == "no":
        return not following.isdigit()
    is_initial = len(written) == 1 and written.isupper() and written != "I"
    if is_initial or ("." in word and pattern(r"(?:[a-z]\.)+[a-z]").fullmatch(word)):
        return line[end : end + _LONGEST_ABBREVIATION].partition(" ")[0].rstrip(",") in _OPENERS
    return True
