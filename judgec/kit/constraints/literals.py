"""Schemas and regular expressions written bare in a criterion. In backticks, no reader takes them for prose."""

import json
import re

from judgec.kit.lazy import pattern

_SCHEMA_CUE = r"(?i)\bschema\b(?: below| exactly| is)?[*_ ]*+[:=(]?[*_\s]*+(```(?:json)?\s*+)?(?=\{(?!\{)|\[\s*\{)"
_REGEX = (
    r"(?im)\b((?:regexp?|regular expression)(?: pattern)?|pattern)(?:\*\*)?:?(?:\*\*)? ++"
    r"(?![`\"'“]|\{\{[\w. ]++\}\}\.?$)"
    r"(\S.*?)(?=(?: [(\[](?:weight:? )?[+-]?[\d.]++ ?(?:%|points?|pts)?[)\]])? *+$)"
)
# "The pattern" may as well be a template, such as "Dear [name]".
_ONLY_IN_A_REGEX = r"^\^|\\[dwsb.]|\][+*{]|^/.+/[ims]*$"
_SLASHED = r"/(.+)/([ims]*)"


def with_literals_fenced(text: str) -> str:
    """Each schema or expression in backticks on one line. The lines that it took up follow, blank."""
    if pattern(r"(?i)regex|regular expression|pattern").search(text):
        text = pattern(_REGEX).sub(_fenced_regex, text)
    position = 0
    while cue := pattern(_SCHEMA_CUE).search(text, position):
        try:
            schema, end = json.JSONDecoder().raw_decode(text, cue.end())
            written = json.dumps(schema, ensure_ascii=False)
        except (ValueError, RecursionError):
            # Left as it is written, for the compiler to say what is wrong with it.
            end = text.rfind("}", cue.end(), f"{text}\n\n".index("\n\n", cue.end())) + 1
            end = end or f"{text}\n".index("\n", cue.end())
            written = " ".join(text[cue.end() : end].split())
        if cue[1] and (closing := pattern(r"\s*+```").match(text, end)):
            end = closing.end()
        rest, line_end, after = text[end:].partition("\n")
        head = f"{text[: cue.start(1) if cue[1] else cue.end()].rstrip()} {fenced_json(written)}"
        text = head + rest + "\n" * text.count("\n", cue.start(), end) + line_end + after
        position = len(head)
    return text


def fenced_json(written: str) -> str:
    return "`" + written.replace("`", "\\u0060").replace("  ", " \\u0020") + "`"


def fenced_regex(source: str) -> str:
    return "`" + source.replace("`", "\\x60").replace("  ", " \\x20").replace("\n", "\\n") + "`"


def quoted(text: str) -> str:
    """In double quotes, with whatever a reader of rubrics might tidy away escaped as JSON does."""
    escaped = pattern(r'["“”„‘’]|(?<= ) |[^\S ]').sub(lambda mark: f"\\u{ord(mark[0]):04x}", text.replace("\\", "\\\\"))
    return f'"{escaped}"'


def without_slashes(source: str) -> str:
    """`/a+/i` as Python writes it."""
    slashed = pattern(_SLASHED).fullmatch(source)
    return source if not slashed else f"(?{slashed[2]}){slashed[1]}" if slashed[2] else slashed[1]


def _fenced_regex(match: re.Match[str]) -> str:
    source = match[2]
    if source.endswith(("$.", "/.", "}.", "].", ").", "+.")):
        source = source[:-1]
    is_an_expression = pattern(_ONLY_IN_A_REGEX if match[1].lower() == "pattern" else r"^[^\s]*[\\^$\[(|*+?/]")
    line = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
    is_quoted = line.count("`") % 2 or line.count('"') % 2
    runs_on = pattern(r" (?:and|or|but|if|unless|when|with|in) [a-z]++ ").search(source)
    if is_quoted or runs_on or not is_an_expression.search(source):
        return match[0]
    return match[0][: match.start(2) - match.start()] + fenced_regex(without_slashes(source))
