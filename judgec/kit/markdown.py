"""Markdown structure, found in linear time. A full parser would cost more than a whole judge."""

from typing import NamedTuple

from judgec.kit.lazy import pattern

BULLET = r"(?m)^[ \t]*+(?:[-*+•]|\**+\d{1,3}[.)]\**+)[ \t]++(?![-* ]++$)(\S.*)"
HEADING = r"(?m)^ {0,3}#{1,6}[ \t]++(\S.*)"
BOLD = r"\*\*([^*\n]++)\*\*"
LINK = r"""(?:https?://|www\.)[^\s<>()\[\]"']++"""
TABLE_RULE = r"(?m)^(?=[^|\n]*+\|)(?=[^-\n]*+-)[ \t|:-]++\r?$"
_PICTOGRAPH = "[\U0001f300-\U0001faff\U0001f000-\U0001f1e5\u2600-\u27bf\u2b50\u2b55\u231a\u231b\u23e9-\u23fa]"
_STYLED = f"{_PICTOGRAPH}[\ufe0f\U0001f3fb-\U0001f3ff]*+"
EMOJI = f"[\U0001f1e6-\U0001f1ff]{{2}}|{_STYLED}(?:\u200d{_STYLED})*+"

_FENCE = r"[ \t]*+(`{3,}+|~{3,}+)[ \t]*+([^`\s]*+)[^`]*+"
_LINE_MARKUP = r"(?m)^[ \t]*+(?:#{1,6}[ \t]++|>[ \t]*+|[-*_]{3,}+[ \t]*+$|[-*+•][ \t]++|\d{1,3}[.)][ \t]++)++"
_INLINE_LINK = r"!?\[([^\[\]\n]*+)\]\([^()\s]*+\)"
_EMPHASIS = r"(?<![\w*])([*_])(?!\s)([^*_\n]++)\1(?!\w)"


class CodeBlock(NamedTuple):
    """A fenced block: its lower-case `language` ("" if unnamed), its `code`, and whether its fence was `closed`."""

    language: str
    code: str
    closed: bool


def split_code(text: str) -> tuple[str, tuple[CodeBlock, ...]]:
    """The text outside fenced blocks, and the blocks."""
    if "```" not in text and "~~~" not in text:
        return text, ()
    prose: list[str] = []
    blocks: list[CodeBlock] = []
    code: list[str] = []
    fence = language = ""
    for line in text.split("\n"):
        if not fence:
            if opening := pattern(_FENCE).fullmatch(line):
                fence, language, code = opening[1], opening[2].lower(), []
            prose.append("" if opening else line)
        elif (bare := line.strip()).startswith(fence) and not bare.strip(fence[0]):
            blocks.append(CodeBlock(language, "\n".join(code), True))
            fence = ""
        else:
            code.append(line)
    if fence:
        blocks.append(CodeBlock(language, "\n".join(code), False))
    return "\n".join(prose), tuple(blocks)


def strip_markup(prose: str) -> str:
    """Text that holds no code blocks, without list markers, heading marks, emphasis or link targets."""
    prose = pattern(_LINE_MARKUP).sub("", prose.replace("**", "").replace("`", ""))
    if "](" in prose:
        prose = pattern(_INLINE_LINK).sub(r"\1", prose)
    if "*" in prose or "_" in prose:
        prose = pattern(_EMPHASIS).sub(r"\2", prose)
    return prose
