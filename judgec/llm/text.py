"""Putting users' text into prompts, and taking answers out of replies."""

import ast
import hashlib
import json
import re
import textwrap
from typing import Any

from judgec.data.json_syntax import closing_bracket, without_trailing_commas
from judgec.kit.reasoning import without_blocks

# Local servers read these as the end of a turn, even in the middle of a message.
_CHAT_CONTROL = re.compile(r"<(?=[|｜][^\s<>]{1,40}[|｜]>|(?:start|end)_of_turn>)|\[(?=/?INST\])")
# Some chat templates open the block themselves. Mid-line, the tag belongs to a program or a quotation.
_LONE_THINKING_END = r"(?m)</think>[ \t]*$|^</think>"
_FENCE = re.compile(r"([ \t]*)(`{3,}|~{3,})[ \t]*([\w+-]*)[^`]*")
# Wider than JSON, so that a value with bare or single-quoted keys is skipped whole.
_JSON_START = re.compile(r"""\{\s*+(?:["'}]|\w++\s*+:)|\[(?:\s*+[\w.-]++\s*+,)*+\s*+["{\[]""")


def quote(label: str, text: str) -> str:
    """`text` between tags that it cannot close, because their name ends in a digest of the text itself."""
    text = _CHAT_CONTROL.sub(r"\g<0> ", text)
    digest = hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()
    mark = next((digest[:size] for size in range(6, len(digest)) if digest[:size] not in text.lower()), digest)
    tag = re.sub(r"\W+", "_", label) + "-" + mark
    return f"<{tag}>\n{text}\n</{tag}>"


def without_thinking(text: str) -> str:
    """What is left once reasoning blocks are gone. An unclosed block leaves nothing after it."""
    return without_blocks(text, _LONE_THINKING_END).strip()


def extract_json(text: str) -> Any:
    """The last JSON object or list in a reply, fenced or among prose, or None. Trailing commas are forgiven."""
    decoder = json.JSONDecoder(strict=False)
    for candidate in (text, *(body for _, body in reversed(_fenced_blocks(text)))):
        try:
            value = decoder.decode(without_trailing_commas(candidate))
        except (ValueError, RecursionError):
            continue
        if isinstance(value, dict | list):
            return value
    found, rest = None, text
    while start := _JSON_START.search(rest):
        rest = without_trailing_commas(rest[start.start() :])
        try:
            found, end = decoder.raw_decode(rest)
        except json.JSONDecodeError:
            # A part of a broken value must not pass for the whole.
            end = closing_bracket(rest) or len(rest)
        except (ValueError, RecursionError):
            return None
        rest = rest[end:]
    return found


def extract_code(text: str) -> str | None:
    """The Python in a reply: its last block that defines a function, else its longest, else bare code, else None."""
    blocks = [body for language, body in _fenced_blocks(text) if language in ("", "py", "python", "python3")]
    for wanted in (r"^def judge\b", r"^def "):
        if defining := [body for body in blocks if re.search(wanted, body, re.MULTILINE)]:
            return defining[-1].strip() + "\n"
    if any(body.strip() for body in blocks):
        return max(blocks, key=len).strip() + "\n"
    return text.strip() + "\n" if _is_bare_code(text.strip()) else None


def _is_bare_code(text: str) -> bool:
    try:
        return any(isinstance(node, ast.FunctionDef) for node in ast.parse(text).body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # Broken code is still code: its syntax error is what a repair needs.
        return text.startswith(("def ", "from ", "import ", '"""')) and "def " in text


def _fenced_blocks(text: str) -> list[tuple[str, str]]:
    """(language, body) of each Markdown code block; the last may lack its closing fence."""
    blocks: list[tuple[str, list[str]]] = []
    opening = None
    for line in text.replace("\r\n", "\n").split("\n"):
        if opening is None:
            if opening := _FENCE.fullmatch(line):
                blocks.append((opening[3].lower(), []))
        elif line.rstrip().startswith(opening[1] + opening[2]) and not line.strip().strip(opening[2][0]):
            opening = None
        else:
            blocks[-1][1].append(line)
    return [(language, textwrap.dedent("\n".join(lines))) for language, lines in blocks]
