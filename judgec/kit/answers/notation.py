"""One spelling for mathematics, whether it came as LaTeX, Unicode or plain text."""

import unicodedata
from collections.abc import Iterator

from judgec.kit.lazy import pattern
from judgec.kit.numbers import NUMBER_WORDS

_SYMBOLS = str.maketrans(
    {
        "−": "-", "–": "-", "‑": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "⁄": "/", "π": r"\pi ", "√": r"\sqrt ",
        "∞": r"\infty ", "±": r"\pm ", "∅": r"\{\}", "θ": r"\theta ", "α": r"\alpha ", "β": r"\beta ", "’": "'",
    }
)  # fmt: skip
_WRAPPER = r"\\(?:text(?:bf|it|rm|normal|sf|tt)?|math(?:rm|bf|it|sf)|mbox|operatorname|boxed|fbox|bm|underline)\s*\{"
_REWRITES = (
    (r"\\\\", "\v"),
    (r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|limits)(?![a-zA-Z])\.?|\\!|\\[()\[\]]|`", ""),
    (r"\\\$|\$(?=\d[\d,.]*+(?![^$\n]*\$(?!\d)))", "¤"),
    (r"\$", ""),
    (r"(?<=\d)(?:\{,\}|\\,)(?=\d{3}(?!\d))", ""),
    (r"\\[,;: ]|\\q?quad\b|(?<=\S)~", " "),
    (r"\\[dtc](frac|binom)", r"\\\1"),
    (r"\^\s*(?:\{\s*\\circ\s*\}|\\circ)|\\degree\b", "°"),
    (r"\\(?:cdot|times)(?![a-z])", "*"),
    (r"\\div(?![a-z])", "/"),
    (r"(?<=[\w)])\*\*(?=[\w(]|-\d)", "^"),
    (r"\*\*|__", ""),
    (r"\\le(?:q|qslant)?(?![a-z])|<=", "≤"),
    (r"\\ge(?:q|qslant)?(?![a-z])|>=", "≥"),
    (r"\\lt(?![a-z])", "<"),
    (r"\\gt(?![a-z])", ">"),
    (r"\\approx(?![a-z])", "≈"),
    (r"\\cup(?![a-z])|(?<=[)\]]) ?U ?(?=[(\[])", "∪"),
    (r"\\in(?![a-z])", "∈"),
    (r"\\(?:emptyset|varnothing)", r"\\{\\}"),
    (r"\\[lr]?vert(?![a-z])", "|"),
    (r"\\langle", "("),
    (r"\\rangle", ")"),
    (r"\\([%_#&])", r"\1"),
    (r"[ \t\r]+", " "),
)
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_WORD = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_SCALE = "|".join(_SCALES)
_SPELLED = rf"(?i)\b(?:{_WORD})\b(?:(?: (?:{_SCALE}))+(?:(?: and)? (?:{_WORD})\b)?|(?<=ty) (?:{_WORD})\b)*"
_PARTS = {"half": 2, "halves": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8}


def plain(text: str) -> str:
    """The text without delimiters, spacing commands and fonts. "¤" is a dollar sign, and "\\v" ends a matrix row."""
    if not text.isascii():
        text = pattern("[⁰¹²³⁴-⁹⁻]+").sub(lambda raised: f"^{{{raised[0]}}}", text)
        text = unicodedata.normalize("NFKC", pattern("[¼-¾⅐-⅞]").sub(r" \g<0>", text)).translate(_SYMBOLS)
    for start, inner, end in reversed(list(braced(_WRAPPER, text))):
        text = f"{text[:start]} {plain(inner)}{text[end:]}"
    for source, replacement in _REWRITES:
        text = pattern(source).sub(replacement, text)
    return text.strip()


def braced(opening: str, text: str) -> Iterator[tuple[int, str, int]]:
    """The start, argument and end of each outermost command that `opening` matches up to its brace."""
    position = 0
    while found := pattern(opening).search(text, position):
        depth, position = 1, found.end()
        for brace in pattern(r"\\.|[{}]").finditer(text, found.end(), found.end() + 1500):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                position = brace.end()
                yield found.start(), text[found.end() : brace.start()], position
                break


def split_outside_brackets(separator: str, text: str) -> list[str]:
    """The parts between separators, and the separators, in turn."""
    parts, depth, start = [], 0, 0
    for found in pattern(rf"([(\[{{])|([)\]}}])|{separator}").finditer(text):
        if found[1] or found[2]:
            depth += 1 if found[1] else -1
        elif depth == 0:
            parts += [text[start : found.start()].strip(), found[0].strip()]
            start = found.end()
    return [*parts, text[start:].strip()]


def in_digits(text: str) -> str:
    """The text with "two hundred and five" as 205, and "two thirds" as 2/3."""
    text = pattern(_SPELLED).sub(lambda found: str(_spelled_value(found[0].lower())), text)
    text = pattern(rf"\b(\d|a(?= half))[ -]({'|'.join(_PARTS)})s?\b").sub(
        lambda found: f"{found[1].replace('a', '1')}/{_PARTS[found[2]]}", text
    )
    return pattern(r"(?i)(?<!\d )\b(?:minus|negative) (?=\d)").sub("-", text)


def _spelled_value(words: str) -> int:
    total = group = 0
    for word in words.split():
        if word == "hundred":
            group *= 100
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        else:
            group += int(NUMBER_WORDS.get(word, 0))
    return total + group
