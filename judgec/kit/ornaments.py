"""Taking away what dresses a response up without adding to it."""

from judgec.kit import markdown
from judgec.kit.lazy import pattern

_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_PAGES = r"(?:[,:] ?(?:pp?\. ?)?[\d–-]{1,12})?"
_CITATION = (
    rf"\((?:[Ss]ources?:[^()\n]{{1,300}}+|(?:[Ss]ee |cf\. )?[A-Z][^()\n]{{1,120}}?, (?:{_YEAR}|n\.d\.){_PAGES}"
    rf"|[A-Z][^()\n]{{1,60}}? et al\.? {_YEAR})\)"
    r"|\[(?<![\w\]=]\[)\^?\d{1,3}\]"
)
_BIBLIOGRAPHY = r"(?im)^[ \t#*_(\[-]*+(?:references?|sources?|citations?|bibliography|works cited)[*_]*+[ \t]*+(?::|$)"
_BIBLIOGRAPHY_WORDS = ("eference", "ource", "itation", "ibliograph", "orks cited", "orks Cited")
_DATED_ENTRY = rf"\b{_YEAR}\b|://|www\.|\bdoi\b|n\.d\."


def find_citations(prose: str) -> list[str]:
    """Author-year and numbered citations in running text."""
    return pattern(_CITATION).findall(prose) if "(" in prose or "[" in prose else []


def strip_ornaments(prose: str) -> str:
    """Prose without Markdown marks, emoji, citations, web addresses or a closing list of references."""
    if any(word in prose for word in _BIBLIOGRAPHY_WORDS):
        heading = pattern(_BIBLIOGRAPHY).search(prose, 1)
        if heading and pattern(_DATED_ENTRY).search(prose, heading.end(), heading.end() + 400):
            prose = prose[: heading.start()]
    prose = markdown.strip_markup(prose)
    if "(" in prose or "[" in prose:
        prose = _cut(_CITATION, prose)
    if "://" in prose or "www." in prose:
        prose = _cut(markdown.LINK, prose)
    if not prose.isascii():
        prose = _cut(markdown.EMOJI, prose)
    return prose.strip()


def _cut(source: str, text: str) -> str:
    """Remove each match with the space before it."""
    *earlier, last = pattern(source).split(text)
    return "".join([piece.removesuffix(" ") for piece in earlier]) + last
