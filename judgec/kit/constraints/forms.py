"""Constraints on the form of a whole text, and ways to combine constraints."""

from typing import Any, NamedTuple

from judgec.kit.constraints.base import Check, Constraint, Variables, as_text, fill, quote, value
from judgec.kit.constraints.occurrences import is_word_character
from judgec.kit.constraints.units import PARTS, paragraphs
from judgec.kit.language import LANGUAGE_NAMES, fits_language
from judgec.kit.lazy import pattern
from judgec.kit.variants import usual_characters, without_emphasis
from judgec.kit.version import since

_DECORATION = " \t\r\n*_#>`\"'“”‘’"
_FINAL_PUNCTUATION = ".!?。！？"
_OTHER_SCRIPTS_MARKS = str.maketrans("？؟！。：", "??!.:")
_MINOR_WORDS = frozenset(
    ("a", "an", "the", "and", "but", "or", "nor", "for", "of", "in", "on", "at", "to", "by", "as", "with")
)
_LANGUAGE_CODES = {name.lower(): code for code, name in LANGUAGE_NAMES.items()}
_QUOTATION_MARKS = ('""', "“”", "„“", "«»")


def _comparable(text: str) -> str:
    if since(2):
        text = without_emphasis(usual_characters(text)).translate(_OTHER_SCRIPTS_MARKS)
    return " ".join(text.lower().replace("’", "'").replace("“", '"').replace("”", '"').replace("**", "").split())


def _opens(text: str, opening: str) -> bool:
    runs_on = is_word_character(opening[-1:]) and is_word_character(text[len(opening) : len(opening) + 1])
    return bool(opening) and text.startswith(opening) and not runs_on


@value
class StartsWith(NamedTuple):
    """The text, or its `paragraph` (from 1; -1 is the last), starts with one of `options`. Case and markup aside."""

    options: tuple[str, ...]
    paragraph: int = 0

    def describe(self) -> str:
        place = "the last paragraph" if self.paragraph < 0 else f"paragraph {self.paragraph}"
        return f"starts {place + ' ' if self.paragraph else ''}with {quote(self.options)}"

    def check(self, text: str, vars: Variables = None) -> Check:
        options = fill(self.options, vars)
        if self.paragraph:
            blocks = paragraphs(as_text(text))
            if len(blocks) < abs(self.paragraph):
                return Check(False, f"has only {len(blocks)} paragraphs")
            text = blocks[self.paragraph - (self.paragraph > 0)]
        head = _comparable(text.lstrip()[: 2 * max(map(len, options), default=0) + 60])
        met = any(
            _opens(head, option) or _opens(head.lstrip(_DECORATION), option) for option in map(_comparable, options)
        )
        return Check(met, f"starts with {quote(text.lstrip()[:61])}; wanted {quote(options)}")


@value
class EndsWith(NamedTuple):
    """The text ends with one of `options`. Case, markup and a closing full stop aside."""

    options: tuple[str, ...]

    def describe(self) -> str:
        return f"ends with {quote(self.options)}"

    def check(self, text: str, vars: Variables = None) -> Check:
        options = fill(self.options, vars)
        tail = _comparable(text.rstrip()[-2 * max(map(len, options), default=0) - 60 :])
        bare = tail.rstrip(_DECORATION)
        tails = (tail, bare, bare.rstrip(_FINAL_PUNCTUATION).rstrip(_DECORATION))
        endings = [option.rstrip(".") or option for option in map(_comparable, options)]
        met = any(_opens(tail[::-1], ending[::-1]) for tail in tails for ending in endings)
        return Check(met, f"ends with {quote(text.rstrip()[-50:])}; wanted {quote(options)}")


@value
class OneOf(NamedTuple):
    """The whole text is one of `options`. Case, markup and closing punctuation aside."""

    options: tuple[str, ...]

    def describe(self) -> str:
        return f"is {quote(self.options)} and nothing else"

    def check(self, text: str, vars: Variables = None) -> Check:
        options = fill(self.options, vars)
        met = _bare_answer(text) in map(_bare_answer, options)
        return Check(met, f"is {quote(text.strip()[:61])}; wanted {quote(options)} and nothing else")


def _bare_answer(text: str) -> str:
    return _comparable(text).lstrip(_DECORATION).rstrip(_DECORATION + _FINAL_PUNCTUATION) or text.strip()


@value
class LetterCase(NamedTuple):
    """All letters are "lower" or "upper" case, or the text is in "title" case, or every word is "capitalized"."""

    case: str

    def describe(self) -> str:
        return f"is in {self.case} case"

    def check(self, text: str, vars: Variables = None) -> Check:
        if text.lower() == text.upper():
            return Check(None, "has no letters with a case")
        if self.case in ("title", "capitalized"):
            minor = _MINOR_WORDS if self.case == "title" else ()
            words = pattern(r"[^\W_][\w'’-]*+").findall(text)
            wrong = (word for n, word in enumerate(words) if word[0].islower() and not (n and word in minor))
        else:
            convert = {"lower": str.lower, "upper": str.upper}[self.case]
            wrong = (word for word in (text.split() if convert(text) != text else ()) if convert(word) != word)
        word = next(wrong, "")
        return Check(not word, f"{quote(word)} is not in {self.case} case" if word else self.describe())


@value
class Json(NamedTuple):
    """The text is JSON, bare or alone in one code fence: of a `kind` ("object", "array", any "value") if given, with
    `keys` (in each item of an array), and with no others if `only`. With `bare`, a fence is not allowed."""

    keys: tuple[str, ...] = ()
    kind: str = ""
    only: bool = False
    bare: bool = False

    def describe(self) -> str:
        form = f"is a JSON {self.kind}" if self.kind else "is valid JSON"
        keys = f" with {'only ' * self.only}the keys {quote(self.keys, 'and')}" if self.keys else ""
        return form + keys + (", not in a code block" if self.bare else "")

    def check(self, text: str, vars: Variables = None) -> Check:
        text, keys = as_text(text), fill(self.keys, vars)
        data: Any = text.json()
        if data is None and not text.is_json:
            return Check(False, "is not valid JSON")
        if self.bare and text.code_blocks:
            return Check(False, "the JSON is in a code block")
        if self.kind != "value" and not isinstance(data, {"object": dict, "array": list, "": dict | list}[self.kind]):
            return Check(False, f"is not a JSON {self.kind or 'object or array'}")
        for record in (data or [{}] if isinstance(data, list) else [data]) if keys else ():
            if missing := tuple(key for key in keys if not _has_key(record, key)):
                return Check(False, f"the JSON lacks {quote(missing, 'and')}")
            known = {*keys, *[key.partition(".")[0] for key in keys]}
            if self.only and (extra := tuple(key for key in record if key not in known)):
                return Check(False, f"the JSON also has {quote(extra, 'and')}")
        return Check(True, self._replace(keys=keys).describe())


def _has_key(record: Any, key: str) -> bool:
    outer, _, inner = key.partition(".")
    return isinstance(record, dict) and (key in record or (bool(inner) and _has_key(record.get(outer), inner)))


@value
class Wrapped(NamedTuple):
    """The whole text is inside "quotation marks" or one "code block"."""

    inside: str

    def describe(self) -> str:
        return f"is wrapped in {'a ' if self.inside == 'code block' else ''}{self.inside}"

    def check(self, text: str, vars: Variables = None) -> Check:
        if self.inside == "code block":
            text = as_text(text)
            met = len(text.code_blocks) == 1 and text.code_blocks[0].closed and not text.prose.strip()
        else:
            text = text.strip()
            met = len(text) > 2 and text[0] + text[-1] in _QUOTATION_MARKS
        return Check(met, self.describe() if met else self.describe().replace("is", "is not", 1))


@value
class Language(NamedTuple):
    """The text is in one language, given by its ISO 639-1 code or English name. It cannot be told of a few words."""

    code: str

    def describe(self) -> str:
        return f"is in {LANGUAGE_NAMES.get(self.code, self.code)}"

    def check(self, text: str, vars: Variables = None) -> Check:
        asked = " ".join(fill(self.code, vars)).strip().lower()
        code = _LANGUAGE_CODES.get(asked) or asked.replace("_", "-").partition("-")[0]
        if code not in LANGUAGE_NAMES:
            return Check(None, f"cannot recognise the language {quote(asked)}")
        found = as_text(text).language
        if found is None and since(2) and (fits := fits_language(text, code)) is not None:
            return Check(fits, f"is {'' if fits else 'not '}in {LANGUAGE_NAMES[code]}")
        if found is None:
            return Check(None, "cannot tell which language this is")
        return Check(found == code, f"is in {LANGUAGE_NAMES[found]}; wanted {LANGUAGE_NAMES[code]}")


@value
class Not(NamedTuple):
    """The opposite of a constraint."""

    constraint: Constraint

    def describe(self) -> str:
        verb, _, rest = self.constraint.describe().partition(" ")
        bare = {"has": "have", "matches": "match"}.get(verb, verb[:-1])
        return f"is not {rest}" if verb == "is" else f"does not {bare} {rest}"

    def check(self, text: str, vars: Variables = None) -> Check:
        met, reason = self.constraint.check(text, vars)
        if met is None:
            return Check(None, reason)
        return Check(not met, f"{self.constraint.describe()}, and must not" if met else self.describe())


@value
class InPart(NamedTuple):
    """A constraint holds of every "sentence", "paragraph", "line" or "bullet", or of the one at `place` (from 1; -1 is
    the last)."""

    part: str
    constraint: Constraint
    place: int = 0

    def describe(self) -> str:
        which = {0: f"every {self.part}", -1: f"the last {self.part}"}.get(self.place, f"{self.part} {self.place}")
        return f"{self.constraint.describe()} in {which}"

    def check(self, text: str, vars: Variables = None) -> Check:
        parts = PARTS[self.part](as_text(text))
        if len(parts) < max(1, abs(self.place)):
            return Check(False, f"has too few {self.part}s")
        chosen = [parts[self.place - (self.place > 0)]] if self.place else parts
        checks = [self.constraint.check(part, vars) for part in chosen]
        worst = min(checks, key=lambda check: (False, None, True).index(check.met))
        return Check(True, self.describe()) if worst.met else Check(worst.met, f"a {self.part}: {worst.reason}")


@value
class Either(NamedTuple):
    """At least one of several constraints is met."""

    constraints: tuple[Constraint, ...]

    def describe(self) -> str:
        return " or ".join(constraint.describe() for constraint in self.constraints)

    def check(self, text: str, vars: Variables = None) -> Check:
        text = as_text(text)
        checks = [constraint.check(text, vars) for constraint in self.constraints]
        met = None if any(check.met is None for check in checks) else False
        return next((check for check in checks if check.met), Check(met, "; ".join(c.reason for c in checks)))


@value
class AllOf(NamedTuple):
    """Every one of several constraints is met. One that fails outweighs one that cannot be told."""

    constraints: tuple[Constraint, ...]

    def describe(self) -> str:
        return " and ".join(constraint.describe() for constraint in self.constraints)

    def check(self, text: str, vars: Variables = None) -> Check:
        text = as_text(text)
        checks = [constraint.check(text, vars) for constraint in self.constraints]
        met = next((result for result in (False, None) if any(check.met is result for check in checks)), True)
        return Check(met, "; ".join(check.reason for check in checks if check.met is met))
