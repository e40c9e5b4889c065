"""What `Count` can count."""

from collections.abc import Callable

from judgec.kit.lazy import pattern
from judgec.kit.text import Text

_BULLET = r"(?m)^([ \t]*+)[-*+•◦▪–][ \t]++(?![-* ]++$)\S"
_NUMBERED = r"(?m)^([ \t]*+)(?:#++ )?\**+(?:Step )?\d{1,3}[.):]\**+[ \t]++\S"
_ITEM = r"(?m)^([ \t]*+)(?:[-*+•◦▪–]|\**+\d{1,3}[.)]\**+)[ \t]++(?![-* ]++$)\S"
_BOLD_LINE = r"\*\*[^*\n]++\*\*:?"
_LABEL = r"(?im)^[#*\t ]*+(?:section|part|chapter) (?:\d++|[ivx]++|[a-z]|one|two|three|four|five|six)\b"
_ITALIC = r"(?<![\w*])(?:\*(?!\s)[^*\n]++(?<!\s)\*(?!\*)|_(?!\s)[^_\n]++_(?!\w))"
_BRACKETED_TITLE = r"<<[^<>\n]++>>"
_NO_PROSE = rf"#{{1,6}} [^\n]*+|{_BOLD_LINE}|{_BRACKETED_TITLE}|[-*_= ]++"


def _matches(regex: str) -> Callable[[Text], int]:
    return lambda text: len(pattern(regex).findall(text.prose))


def _marks(*marks: str) -> Callable[[Text], int]:
    return lambda text: sum(map(text.count, marks))


def _outer_items(regex: str) -> Callable[[Text], int]:
    """Points nested under an item belong to it."""

    def count(text: Text) -> int:
        indents = [len(indent.expandtabs(4)) for indent in pattern(regex).findall(text.prose)]
        outermost = min(indents, default=0)
        return sum(indent < outermost + 2 for indent in indents)

    return count


def _lists(regex: str) -> Callable[[Text], int]:
    """A list goes on until a line that is neither an item nor indented."""

    def count(text: Text) -> int:
        lists, inside = 0, False
        for line in text.prose.split("\n"):
            if pattern(regex).match(line):
                lists, inside = lists + (not inside), True
            elif line.strip() and not line[0].isspace() and not pattern(_ITEM).match(line):
                inside = False
        return lists

    return count


def paragraphs(text: Text) -> list[Text]:
    """Paragraphs that say something: a heading on its own is not one."""
    return [block for block in text.paragraphs if not pattern(_NO_PROSE).fullmatch(block)]


def _headings(text: Text) -> int:
    underlined = pattern(r"(?m)^[^\W_].*+\n={3,}+[ \t\r]*+$").findall(text.prose) if "===" in text else ()
    return len(text.headings) + len(underlined) or sum(bool(pattern(_BOLD_LINE).fullmatch(x)) for x in text.lines)


def _sections(text: Text) -> int:
    if labelled := len(pattern(_LABEL).findall(text.prose)):
        return labelled
    levels = [len(marks) for marks in pattern(r"(?m)^ {0,3}(#{1,6})[ \t]").findall(text.prose)]
    if len(levels) > 1 and levels[0] < min(levels[1:]):  # The first heading is the title of the whole.
        del levels[0]
    return levels.count(min(levels)) if levels else _headings(text) or _matches(r"(?m)^[A-Z][\w ]{2,40}:\r?$")(text)


def _titles(text: Text) -> int:
    if pattern(rf"(?im){_BRACKETED_TITLE}|^[#* ]*+(?:title|headline)\**+:").search(text):
        return 1
    if len(text.lines) < 2:
        return 0
    first = text.lines[0]
    marked = pattern(rf"#{{1,6}} .++|{_BOLD_LINE}").fullmatch(first)
    return int(bool(marked) or (first.word_count <= 12 and first[-1] not in ".,:;!?" and first[0] not in "-*`{["))


def _italics(text: Text) -> int:
    return _matches(_ITALIC)(text) + _matches(r"\*\*\*[^*\n]++\*\*\*")(text)


def _markdown_marks(text: Text) -> int:
    inline = _matches(r"`[^`\n]++`|\[[^\[\]\n]++\]\([^()\s]++\)|(?<![^\n])(?:>|[-*+][ \t]++\S)")(text)
    return inline + len(text.headings) + len(text.bold) + len(text.code_blocks) + text.table_count + _italics(text)


UNITS: dict[str, Callable[[Text], int]] = {
    "words": lambda text: text.length_in_words,
    "sentences": lambda text: len(text.sentences),
    "paragraphs": lambda text: len(paragraphs(text)),
    "characters": lambda text: len(text.strip()),
    "lines": lambda text: len(text.lines),
    "line breaks": lambda text: text.strip().count("\n"),
    "questions": lambda text: len(text.questions),
    "bullets": _outer_items(_BULLET),
    "numbered items": _outer_items(_NUMBERED),
    "list items": _outer_items(_ITEM),
    "bullet lists": _lists(_BULLET),
    "numbered lists": _lists(_NUMBERED),
    "lists": _lists(_ITEM),
    "sections": _sections,
    "headings": _headings,
    "titles": _titles,
    "titles in << >>": _matches(_BRACKETED_TITLE),
    "code blocks": lambda text: len(text.code_blocks),
    "tables": lambda text: text.table_count,
    "links": lambda text: len(text.links),
    "email addresses": lambda text: len(pattern(r"(?<=[\w.+-])@[\w-]++\.\w").findall(text)),
    "emoji": lambda text: len(text.emoji),
    "hashtags": _matches(r"(?<![\w#&/])#[^\W\d]"),
    "HTML tags": _matches(r"(?<!<)</?[a-zA-Z][a-zA-Z0-9]*+(?:\s[^<>]*+)?/?>"),
    "Markdown marks": _markdown_marks,
    "bold phrases": lambda text: len(text.bold),
    "italic phrases": _italics,
    "highlights": lambda text: len(text.bold) + _matches(_ITALIC)(text),
    "placeholders": _matches(r"\[(?![ xX\d]\]|\d++\])[^\[\]\n]++\](?!\()"),
    "postscripts": _matches(r"(?<![\w.])(?:(?i:p\. ?(?:p\. ?)?s\b)|P?PS[:.]|Postscript:)"),
    "words in capitals": lambda text: sum(len(w) > 1 and w.isupper() for w in pattern(r"[\w'’-]++").findall(text)),
    "digits": lambda text: sum(map(str.isdecimal, text)),
    "numbers": lambda text: len(pattern(r"\d++(?:[.,]\d++)*+").findall(text)),
    "commas": _marks(",", "，", "、", "،"),
    "periods": _marks(".", "。"),
    "exclamation marks": _marks("!", "！"),
    "question marks": _marks("?", "？", "؟"),
    "em dashes": _marks("—"),
    "hyphens": _marks("-"),
    "semicolons": _marks(";", "；"),
    "colons": lambda text: text.count(":") + text.count("：") - text.count("://"),
    "ellipses": _marks("...", "…"),
    "parentheses": _marks("(", ")", "（", "）"),
    "square brackets": _marks("[", "]"),
    "quotation marks": _marks('"', "“", "”", "„", "«", "»"),
    "apostrophes": _marks("'", "’"),
    "asterisks": _marks("*"),
    "punctuation marks": _marks(*".,;:!?\"'()[]{}-–—…“”‘’，。！？；："),
}

# What a count can be taken in each of.
PARTS: dict[str, Callable[[Text], list[Text] | tuple[Text, ...]]] = {
    "sentence": lambda text: text.sentences,
    "paragraph": paragraphs,
    "line": lambda text: text.lines,
    "bullet": lambda text: text.bullets,
}
