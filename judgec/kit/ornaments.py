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
# It opens with one set of rare characters, which `re` skips ahead to.
_MAY_CITE = r"[\[(/12](?:(?<=\[)\^?\d|(?<=\()[Ss]ource|(?<=:/)/|(?<=1)[5-9]\d\d|(?<=2)0\d\d)"
# "Surname, A. (2019). Title. Publisher", or "Surname, Name. Title. Publisher, 2019".
_ENTRY = (
    rf"(?<![^\s\[(])[A-Z][\w'-]{{1,30}}, [A-Z](?:\.|[a-z]{{1,20}}\.)[^\n]{{0,80}}?"
    rf"(?:\({_YEAR}\)|[^\n]{{0,120}}, {_YEAR}(?=[.,)\]]))[^\n]{{0,200}}"
)
_ENTRY_NAME = r", [A-Z][a-z]{0,20}\."
_DATED_ASIDE = rf"\([^()\n]{{12,200}}?\b{_YEAR}\b[^()\n]{{0,80}}\)"
_TITLED_AND_DATED, _LONGEST_ENTRY = rf"(?=.*\b{_YEAR}\b)(?![-*] |\d).*?[\"“*_'](?:[A-Z][\w:']* ){{2}}", 400


def find_citations(prose: str) -> list[str]:
    """Author-year and numbered citations in running text."""
    return pattern(_CITATION).findall(prose) if "(" in prose or "[" in prose else []


def strip_ornaments(prose: str) -> str:
    """Prose without Markdown marks, emoji, citations, web addresses or a closing list of references."""
    prose = markdown.strip_markup(_before_bibliography(prose))
    if "(" in prose or "[" in prose:
        prose = _cut(_CITATION, prose)
    if "://" in prose or "www." in prose:
        prose = _cut(markdown.LINK, prose)
    if not prose.isascii():
        prose = _cut(markdown.EMOJI, prose)
    return prose.strip()


def without_references(prose: str) -> str:
    """Prose without citations, web addresses, or lines that are entries of a list of references."""
    if pattern(_MAY_CITE).search(prose) or "www." in prose or "n.d." in prose:
        prose = _before_bibliography(prose)
        if "(" in prose or "[" in prose:
            prose = _cut(_CITATION, prose)
        prose = _cut(_DATED_ASIDE, prose)
        if pattern(_ENTRY_NAME).search(prose):
            prose = pattern(_ENTRY).sub("", prose)
        if "://" in prose or "www." in prose:
            prose = _cut(markdown.LINK, prose)
        body, _, ending = prose.rstrip().rpartition("\n")
        if body and len(ending) < _LONGEST_ENTRY and pattern(_TITLED_AND_DATED).match(ending):
            return body
    return prose


def _before_bibliography(prose: str) -> str:
    if any(word in prose for word in _BIBLIOGRAPHY_WORDS):
        heading = pattern(_BIBLIOGRAPHY).search(prose, 1)
        if heading and pattern(_DATED_ENTRY).search(prose, heading.end(), heading.end() + 400):
            return prose[: heading.start()]
    return prose


def _cut(source: str, text: str) -> str:
    """Remove each match with the space before it."""
    *earlier, last = pattern(source).split(text)
    return "".join([piece.removesuffix(" ") for piece in earlier]) + last
