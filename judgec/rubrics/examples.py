"""Good and bad examples in a Markdown rubric."""

import re
from collections.abc import Iterator

from judgec.rubrics.items import Place, plain
from judgec.rubrics.outline import Block
from judgec.spec.rows import CaseInput
from judgec.spec.rubric import Example

_GOOD = r"good|passing|pass|positive|ideal|correct|👍"
_BAD = r"bad|failing|fail|negative|poor|incorrect|wrong|👎"
_NOUN = r"(?:examples?|responses?|answers?|reply|replies|outputs?|summary|summaries)"
_VERDICT = (
    rf"(?:examples?(?: \d+)?(?: of)?(?: an?)?[ :(-]+)?(?:(?P<good>{_GOOD})|(?P<bad>{_BAD}))(?: {_NOUN})?(?: \d+)?\)?"
)
_FIELDS = {
    "prompt": "prompt", "question": "prompt", "user": "prompt", "input": "prompt", "customer": "prompt", "q": "prompt",
    "context": "context", "source": "context", "reference": "reference", "expected": "reference",
    "response": "response", "answer": "response", "reply": "response", "output": "response", "assistant": "response",
    "a": "response", "why": "note", "reason": "note", "note": "note",
}  # fmt: skip
_LABEL = re.compile(
    rf"[*_]*(?:{_VERDICT}|(?P<field>{'|'.join(_FIELDS)})|examples?(?: \d+)?)[*_]*(?:\s?:[*_]*\s*|\s*$)(?P<text>.*)",
    re.IGNORECASE | re.DOTALL,
)


def count_example_blocks(blocks: list[Block]) -> int:
    """How many of the first blocks are examples and what goes with them."""
    size = 0
    while size < len(blocks) and (
        _starts_examples(blocks[size]) or _is_field(blocks[size]) or (size and blocks[size].kind == "quote")
    ):
        size += 1
    return size if any(map(_starts_examples, blocks[:size])) else 0


def _starts_examples(block: Block) -> bool:
    """Whether a block is an example, or the title of some."""
    label = _LABEL.fullmatch(block.text)
    if not label or label["field"]:
        return False
    if not (label["good"] or label["bad"]):
        return not label["text"] and any(_has_verdict(child) for child in block.children)
    # "A good answer:" above a list introduces criteria; quotations or the word "example" show examples.
    shown = "example" in block.text.lower() or any(
        child.kind == "quote" or child.text[:1] == '"' for child in block.children
    )
    return bool(label["text"]) or shown or not any(child.kind == "item" for child in block.children)


def _is_field(block: Block) -> bool:
    label = _LABEL.fullmatch(block.text)
    return label is not None and bool(label["field"])


def _has_verdict(block: Block) -> bool:
    labels = map(_LABEL.fullmatch, [block.text, *(plain(cell) for row in block.rows for cell in row)])
    return any(label and (label["good"] or label["bad"]) for label in labels) or any(map(_has_verdict, block.children))


def read_examples(blocks: list[Block]) -> list[Example]:
    """The examples in a run of blocks. A prompt, context or reference holds until the next one."""
    examples: list[Example] = []
    inputs: dict[str, str] = {}
    good: bool | None = None
    parts = _labelled(blocks)
    for label, text, place in parts:
        if label in ("good", "bad"):
            good, label = label == "good", "response"
        if not text or label == "note":
            continue
        if label == "prompt" and examples and "prompt" in inputs and examples[-1].case.prompt == inputs["prompt"]:
            inputs = {key: value for key, value in inputs.items() if value != getattr(examples[-1].case, key)}
        if label != "response":
            inputs[label] = text
        elif good is None:
            raise place.error("this example is not marked good or bad.", 'Start it with "Good:" or "Bad:".')
        else:
            case = CaseInput(inputs.get("prompt", ""), text, inputs.get("reference", ""), inputs.get("context", ""))
            examples.append(Example(case, good))
    unused = [
        part
        for part in parts
        if part[0] in ("prompt", "context", "reference")
        and part[1]
        and all(part[1] not in each.case for each in examples)
    ]
    if unused:
        raise unused[0][2].error(f"this {unused[0][0]} has no response after it.", 'Follow it with "Good:" or "Bad:".')
    return examples


def _labelled(blocks: list[Block]) -> list[tuple[str, str, Place]]:
    """(label, text, place) for each part; text without a label of its own continues the part before it."""
    parts: list[tuple[str, str, Place]] = []
    for block in _walk(blocks):
        label = _LABEL.fullmatch(block.text) if block.kind != "quote" else None
        if label and (label["field"] or label["good"] or label["bad"]):
            name = _FIELDS[label["field"].lower()] if label["field"] else "good" if label["good"] else "bad"
            parts.append((name, _unquoted(label["text"]), block.place))
        elif (label and not label["text"]) or (block.kind == "heading" and not parts):
            continue
        elif parts and (not parts[-1][1] or block.kind == "paragraph"):
            name, text, place = parts[-1]
            gap = "\n" if block.place.line == place.line + text.count("\n") + 1 else "\n\n"
            parts[-1] = (name, f"{text}{gap}{_unquoted(block.text)}".strip(), place)
        else:
            parts.append(("response", block.text if block.kind == "quote" else _unquoted(block.text), block.place))
    return parts


def _walk(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.kind == "table":
            yield from _table_cells(block)
        elif block.kind == "quote" and re.match(r"(?i)\**(?:prompt|question|user)\**:", block.text):
            yield from (Block("paragraph", line, block.place) for line in block.text.split("\n") if line.strip())
        else:
            yield block
        yield from _walk(block.children)


def _table_cells(table: Block) -> Iterator[Block]:
    header, *rows = table.rows
    for row in rows:
        cells = list(zip(map(plain, header), row, strict=True))
        yield from (Block("item", cell, table.place) for _, cell in cells if re.fullmatch(_VERDICT, cell, re.I))
        for title, cell in sorted(cells, key=lambda pair: _FIELDS.get(pair[0].lower(), "response") == "response"):
            if _LABEL.fullmatch(title):
                yield Block("item", f"{title}: {cell}", table.place)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] in '"`' and text[0] not in text[1:-1] else text
