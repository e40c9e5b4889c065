"""Rules on schemas, expressions, documents and verbatim text. A prompt's are rarely about the response, so only
criteria are read by these."""

import json

from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.counts import Contains
from judgec.kit.constraints.documents import Python, Schema, Xml, Yaml
from judgec.kit.constraints.forms import Json
from judgec.kit.constraints.literals import without_slashes
from judgec.kit.constraints.quantities import Token
from judgec.kit.constraints.reading import Reading
from judgec.kit.constraints.rules.shared import Built, criterion_rule
from judgec.kit.constraints.verbatim import Boxed, Equals, Regex, Substring

_MEETS = """(match|with|per|under|for|against|according to|fit|follow|follows|following|satisfy|satisfies|satisfying
    |meet|meets|meeting|pass|passes|obeys|respects|valid (against|under|for|per|according to)|validate|validates
    |(conform|conforms|conforming|adhere|adheres|adhering) to|(comply|complies|complying|compliant) with
    |(validate|validates|validating|validated) against)"""
_THE = "[the|this|a] [following|given|provide|exact]"
_SCHEMA = f"({_THE} [json] schema [below|in|from|give in] [:|,] $literal(Q|V) [,]|[the] $variable(V) [json] [schema])"
_REGEX = (
    f"{_THE} [python|javascript] (regex|regexp|regular expression|pattern) [pattern] [below|in|from] [:] $literal(Q|V)"
)
_ANY_CASE = "[[,] (ignoring case|in any case|case insensitive|case insensitively|case sensitive) [,]]"
_VERBATIM = "(exactly|verbatim|byte for byte|[,] case sensitive [,])"
_DOCUMENTS: dict[str, type[Yaml | Xml | Python]] = {"yaml": Yaml, "yml": Yaml, "xml": Xml, "python": Python}


def _literal(found: Reading, token: Token) -> str:
    """In double quotes, a backslash escapes as in JSON."""
    written = found.phrase.original(token)
    if written[0] == '"' and "\\" in written:
        try:
            return str(json.loads(written))
        except ValueError:
            pass
    return str(token.value)


def _ignores_case(found: Reading) -> bool:
    return found.says("ignoring", "any case", "insensitive", "insensitively")


@criterion_rule(
    f"[[the] <json> [output|response] [,] [that|which|and] <modal> [be]] [strictly] {_MEETS} {_SCHEMA}",
    "[json] schema [:] $literal(Q|V)",
)
def _schema(found: Reading) -> Built:
    (token,) = found.tokens("literal") or found.tokens("variable")
    is_named = found.says("schema") or "schema" in token.value.lower()
    if not is_named or not token.value.lstrip().startswith(("{", "[")):
        return ()
    within = "contain" in found.frame.words
    if within and not found.says("json"):
        return ()
    schema = Schema(token.value, bare=found.says("raw", "bare"), within=within)
    kind = {"list": "array"}.get(found.word("kind"), found.word("kind"))
    return [Json(kind=kind), schema] if kind and not within and not found.frame.negated else [schema]


@criterion_rule("[a] (raw|bare) json value", "a json object [somewhere]")
def _any_json(found: Reading) -> Built:
    if found.says("value"):
        return [Json(kind="value", bare=True)] if found.frame.equates else ()
    return [Schema("{}", within=True)] if "contain" in found.frame.words else ()


@criterion_rule(
    f"[entirely|exactly] [[a|some] [text|string|substring|match] [that]] [{_MEETS}|of] [exactly|in full] {_REGEX}"
    f" [in full|entirely|exactly|from start to end] {_ANY_CASE}"
)
def _regex(found: Reading) -> Built:
    (token,) = found.tokens("literal")
    source, words = without_slashes(token.value), found.frame.words
    is_named = found.says("regex", "regexp", "expression") or "regex" in token.value.lower()
    is_plain = token.kind == "V" or "\\" in source or source.startswith(("^", "(?")) or "]{" in source or "]+" in source
    if not (is_named or is_plain) or not words.isdisjoint(("use", "mention", "provide", "give", "write", "return")):
        return ()
    whole = found.says("entirely", "exactly", "full", "start") or "entirely" in words
    whole = whole or "entire" in found.phrase.skeleton[: found.match.start()].split()
    if found.says("javascript"):
        return [Regex(token.value, whole=whole, javascript=True)]
    return [Regex(f"(?i){source}" if _ignores_case(found) else source, whole=whole)]


@criterion_rule(
    "[a|an] (valid|raw|pure|correct|syntactically)* $language(yaml|yml|xml|python) [N] [code|source|document|syntax"
    "|format|file|program|script|block] <nothing>",
    "[the|all|any|its] $part(code|yaml|xml|python [code]) <modal> (be valid|parse [as] [valid]|compiles [as]|compile)"
    " [$language(yaml|xml|python)]",
)
def _document(found: Reading) -> Built:
    frame = found.frame
    language = found.word("language") or next((each.kind for each in found.tokens("part")), "")
    is_valid = found.says("valid", "syntactically") or "parse" in frame.words or bool(found.word("part"))
    if language not in _DOCUMENTS or (frame.negated and not frame.equates):
        return ()
    # "Uses Python" and "correct Python" ask for something else than syntax.
    if not is_valid and (language == "python" or not frame.equates or found.says("correct")):
        return ()
    writes = language == "python" and not frame.words.isdisjoint(("write", "produce", "generate", "use"))
    within = (frame.holds or writes or bool(found.word("part"))) and "only" not in frame.words
    return [_DOCUMENTS[language](within=within and not found.says("only", "nothing"))]


@criterion_rule(
    f"[start with|any of|all of|none of] [the|these] [exact|comma separate] (substring|substrings) [:]"
    f" $terms(<quotes>) {_ANY_CASE}"
)
def _substring(found: Reading) -> Built:
    terms = tuple(_literal(found, token) for token in found.tokens("terms") if token.kind in "QV")
    every = len(terms) > 1 and (found.says("all") or (found.says("and") and not found.says("any of")))
    if found.says("none") or found.frame.equates or not terms:
        return ()
    every = every or found.says("all")
    return [Substring(terms, every, _ignores_case(found), at_start=found.says("start"), commas=found.says("comma"))]


@criterion_rule(
    "exactly [be] [equal [to]|match|the same as] [the (text|string)] [:] $literal(Q|V) [[,] byte for byte]",
    f"(equal [to]|match|the same as|be) [the (text|string)] $literal(Q|V) [,] {_VERBATIM}",
    "(identical to|an exact match (for|of|to|with)|exact match (:|with)|the exact (text|string)) $literal(Q|V)",
)
def _equality(found: Reading) -> Built:
    frame = found.frame
    if frame.holds or "use" in frame.words or not (frame.equates or found.says("equal", "match", "be", "identical")):
        return ()
    return [Equals(_literal(found, found.tokens("literal")[0]), trim=not found.says("byte"))]


@criterion_rule(
    "[(wrap|place|places|placed|report|reports|end [<whole>] with) [[the|its|your] [final] (answer|result)]]"
    " [[the|its|your|a] [final] (answer|result) <modal> [be] [wrap|placed|put|write|give|given|appear]]"
    " [in|inside|within|with|use] [a|the] [latex] boxed [notation|format|command|environment|[final] answer]"
    " [(for|around) (the|its|your) [final] (answer|result)]",
    "(box|boxes) (the|its|your) [final] (answer|result)",
)
def _boxed(found: Reading) -> Built:
    return [Boxed()]


@criterion_rule(
    "$n(N) $terms(Q) [symbol|character|emoji|sign|signs]",
    "[the|a|an|any] $terms(Q) (symbol|character|emoji|sign|signs) [<modal> [appear] $n(N) time]",
    "(a|an|any|the) $terms(Q) [$n(N) time]",
)
def _symbol(found: Reading) -> list[Constraint]:
    (symbol,) = found.terms()
    is_counted = found.word("n") or found.frame.negated or found.frame.holds or "use" in found.frame.words
    return [Contains(symbol, found.amount())] if is_counted and not any(map(str.isalnum, symbol)) else []
