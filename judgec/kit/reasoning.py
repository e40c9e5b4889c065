"""Separating a model's answer from its private reasoning."""

from judgec.kit.lazy import pattern

_OPEN = r"(?im)(?:^[ \t]*+|(?<=</think>)[ \t]*+)<think(?:ing)?>"
_CLOSE = r"(?i)</think(?:ing)?>"


def strip_reasoning(text: str) -> str:
    """The text without `<think>` blocks. An unclosed block leaves no answer; a tag named mid-line is only text."""
    return without_blocks(text, _CLOSE)


def without_blocks(text: str, lone_close: str) -> str:
    """`lone_close` matches a closing tag that counts although no block was opened."""
    if "<" not in text:
        return text
    kept = []
    position = 0
    # Some chat templates put the opening tag in the prompt, so the response holds only the closing one.
    close = pattern(lone_close).search(text)
    if close and "<think" not in text[: close.start()].lower() and text[close.end() : close.end() + 1] != "`":
        position = close.end()
    while opening := pattern(_OPEN).search(text, position):
        kept.append(text[position : opening.start()])
        close = pattern(_CLOSE).search(text, opening.end())
        position = close.end() if close else len(text)
    return "".join([*kept, text[position:]]).strip() if position else text
