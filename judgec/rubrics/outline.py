"""Markdown as a tree: headings hold what follows them, and list items hold what is nested in them."""

import re
from dataclasses import dataclass, field
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from judgec.rubrics.items import Place

_MAX_DEPTH = 40
# A line that starts something new even without a blank line before it: "Score 3:", "Bad:", "**Tone**:".
_OWN_LINE = re.compile(
    r"\*\*|\[[ xX]?\] |\[?[+-]\d|\d+ ?[:=–—-] |[^\W\d][\w ()%/'-]{0,40}:(?:\s|$)|#{2,}\w|[❌✗✘🚫👍👎]"
)


@dataclass
class Block:
    kind: Literal["heading", "paragraph", "item", "quote", "table"]
    text: str
    place: Place
    children: list["Block"] = field(default_factory=list)
    # Of a heading: its depth. Of a numbered item: its number.
    number: int | None = None
    rows: list[list[str]] = field(default_factory=list)

    def flattened(self) -> str:
        """All its text, and that of what it holds."""
        own = [self.text, *(" | ".join(row) for row in self.rows)]
        return "\n".join(filter(None, [*own, *(child.flattened() for child in self.children)]))


def read_outline(text: str, origin: str) -> list[Block]:
    # Pasted text is often indented, which must not turn it into code; and "<b>" in a criterion is text.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": _MAX_DEPTH}).enable("table")
    parser.disable(["code", "reference", "inline", "text_join"])
    text = re.sub(r"(?s)<!--(?:(?!<!--).)*?-->", lambda comment: "\n" * comment[0].count("\n"), text)
    tokens = parser.parse(re.sub(r"(?m)^(#{2,6})(?=[^\W\d])", r"\1 ", text))
    if deep := next((token for token in tokens if token.level >= _MAX_DEPTH - 2 and token.map), None):
        raise Place(origin, (deep.map or [0])[0] + 1).error("the list is nested too deeply.", "Flatten it.")
    top: list[Block] = []
    open_headings: list[Block] = []
    for block in _blocks(SyntaxTreeNode(tokens), origin, text.split("\n")):
        while block.kind == "heading" and open_headings and (open_headings[-1].number or 0) >= (block.number or 0):
            open_headings.pop()
        (open_headings[-1].children if open_headings else top).append(block)
        if block.kind == "heading":
            open_headings.append(block)
    return top


def _blocks(parent: SyntaxTreeNode, origin: str, lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    for node in parent.children:
        first, last = node.map or (0, 0)
        place = Place(origin, first + 1)
        if node.type == "heading":
            blocks.append(Block("heading", node.children[0].content, place, number=int(node.tag[1])))
        elif node.type == "paragraph":
            blocks += _paragraphs(node.children[0].content, place)
        elif node.type == "fence":
            blocks.append(Block("quote", node.content.rstrip("\n"), place))
        elif node.type == "blockquote":
            quoted = "\n".join(re.sub(r"^\s*> ?", "", line) for line in lines[first:last])
            blocks.append(Block("quote", quoted.strip(), place))
        elif node.type == "table":
            rows = [
                [cell.children[0].content for cell in row.children] for part in node.children for row in part.children
            ]
            blocks.append(Block("table", "", place, rows=rows))
        elif node.type.endswith("_list"):
            items = [item for entry in node.children for item in _item(entry, origin, lines)]
            if blocks and blocks[-1].kind == "paragraph" and _introduces(blocks[-1].text):
                # A further lead-in with no blank line before it ends this one's list.
                end = next((at for at, item in enumerate(items) if _is_a_lead_in(item)), len(items))
                blocks[-1].children += items[:end]
                blocks += items[end:]
            else:
                blocks += items
    return blocks


def _item(node: SyntaxTreeNode, origin: str, lines: list[str]) -> list[Block]:
    inner = _blocks(node, origin, lines)
    if not inner or inner[0].kind not in ("paragraph", "heading"):
        return inner
    first, *rest = inner
    # A lead-in on the line after a list is, to Markdown, more of its last item. Its writer meant otherwise.
    outdented = [block for block in rest if block.kind == "paragraph" and not lines[block.place.line - 1][:1].isspace()]
    nested = [block for block in rest if all(block is not other for other in outdented)]
    number = int(node.info) if node.info.isdecimal() else None
    return [Block("item", first.text, first.place, first.children + nested, number), *outdented]


def _paragraphs(content: str, place: Place) -> list[Block]:
    rows = [line.split("\t") for line in content.split("\n")]
    if len(rows) > 1 and len(rows[0]) > 1 and all(len(row) == len(rows[0]) for row in rows):
        # Cells pasted from a spreadsheet, which have no rule under their header.
        titled = re.search(r"(?i)\b(?:criteri\w+|weight|points|description|score)\b", rows[0][0] + " " + rows[0][-1])
        if titled and not re.search(r"\d", rows[0][-1]):
            return [Block("table", "", place._replace(line=place.line - 1), rows=rows)]
        return [Block("item", " - ".join(row), place._replace(line=place.line + n)) for n, row in enumerate(rows)]
    blocks: list[Block] = []
    previous = ""
    for offset, line in enumerate(map(str.strip, content.split("\n"))):
        # Hard-wrapped prose runs to the margin; a short line is a criterion of its own.
        runs_on = re.search(r"(?:[,:]|\b(?:in|the|an?|of|and|or|to|is|be|that|with|not|must|should))$", previous[-9:])
        continues = runs_on or re.match(r"(?:and|or|but|that|which|with|without|unless|if|when|to|of) ", line)
        ended = len(previous) < (60 if line[:1].isupper() else 30) and not continues
        if not blocks or ended or _OWN_LINE.match(line):
            blocks.append(Block("paragraph", line, place._replace(line=place.line + offset)))
        else:
            blocks[-1].text += f"\n{line}"
        previous = line
    return blocks


def _is_a_lead_in(block: Block) -> bool:
    return block.kind == "paragraph" and block.text.rstrip("*_ ").endswith(":")


def _introduces(text: str) -> bool:
    bare = text.strip("*_ ")
    return bare.endswith(":") or (not bare.endswith((".", "?", "!")) and len(bare.split()) <= 6)


def attach_lists(blocks: list[Block]) -> list[Block]:
    """Give each lead-in that Markdown read as part of an earlier list the items that follow it."""
    attached: list[Block] = []
    collecting = False
    for block in blocks:
        if collecting and block.kind in ("item", "quote"):
            attached[-1].children.append(block)
            continue
        if collecting and block.kind == "paragraph" and not attached[-1].children and not block.children:
            attached[-1].children.append(block)
            collecting = False
            continue
        attached.append(block)
        collecting = _is_a_lead_in(block) and not block.children
    return attached
