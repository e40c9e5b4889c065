"""Rules on the form of the whole response: case, JSON, wrapping, fixed answers and language."""

from judgec.kit.constraints.amounts import exactly
from judgec.kit.constraints.counts import Count
from judgec.kit.constraints.forms import Json, Language, LetterCase, Not, OneOf, Wrapped
from judgec.kit.constraints.reading import Reading
from judgec.kit.constraints.rules.shared import LANGUAGES, Built, rule


@rule(
    "(all|any|entirely|only|english|english and|in)* <case> [only]",
    "(all|every) (letter|word|character|text) [in <whole>] <modal> be [in] <case>",
    "[any] $case(capitalization)",
    "$case(capitalize|uppercase|lowercase) (every|all [the]) letter",
)
def _letter_case(found: Reading) -> Built:
    case, frame = found.word("case"), found.frame
    total = found.says("all", "entirely", "only", "every") or not frame.words.isdisjoint(("all", "entirely", "only"))
    if case == "title_case":
        return () if frame.negated else [LetterCase("title")]
    if case in ("capitalized", "capitalization") and not (total and found.says("letter")):
        return [Not(LetterCase("lower"))] if frame.negated and case == "capitalization" else ()
    wanted, other = ("lower", "upper") if case == "lowercase" else ("upper", "lower")
    if not frame.negated:
        partly = frame.holds or "with" in frame.words or (wanted == "upper" and "use" in frame.words)
        return [LetterCase(wanted)] if total or not partly else ()
    if total and wanted == "upper" and not frame.equates:  # "No all caps" forbids shouting any word.
        return [Count("words in capitals")]
    return [LetterCase(wanted)] if total or frame.equates else [Not(LetterCase(other))]


@rule(
    "[any|some|$n(N)] ([all] uppercase word|word [that be|write] (in|with) [all] uppercase [letter])",
    "([all] uppercase word|word [that be|write] (in|with) [all] uppercase [letter]) [<modal> (appear|be use)] $n(N)"
    " time",
)
def _words_in_capitals(found: Reading) -> Built:
    return [Count("words in capitals", found.amount())]


@rule(
    "<json> <nothing>",
    "<json> [,] [that|which|and] (with|have|contain) [exactly|only|all] <keys> [only]",
    "<json> [,] (with|have|contain) [exactly|only] [a|an|the] $terms(<quotes>) key",
    "[the] json [object|output|response] <modal> (have|contain) [exactly|only|all] <keys>",
    "[the] json [object|output|response] <modal> (have|contain) $terms(<quotes>) key",
    "(have|contain) [exactly|only|all] [the] json key [:] $terms(<quotes>|<names>)",
    "(have|contain|with) [exactly|only|all] [the] [following|require|top-level] key [:] $terms(<quotes>)",
    "wrap [<whole>] in <json>",
)
def _json(found: Reading) -> Built:
    keys, kind = found.terms(), found.word("kind")
    if (found.frame.holds and not keys and not found.says("only") and "only" not in found.frame.words) or (
        keys and (found.says("or") or (not found.says("json") and not _says_key(found)))
    ):
        return ()
    if (found.frame.shapes and "as" not in found.frame.words) or (found.frame.negated and not found.frame.equates):
        return ()  # "Parses JSON" is about a program, and "no JSON" about any part of the response.
    only = bool(keys) and found.says("exactly", "only")
    return [Json(keys, kind="array" if kind == "list" else kind, only=only, bare=found.says("raw", "bare"))]


def _says_key(found: Reading) -> bool:
    """A "field" with no word of JSON may as well be one of a form."""
    return "key" in found.phrase.source.lower() or "json " in found.phrase.skeleton


@rule(
    "(wrap|put) [<whole>] (in|with|inside|within|by|between) [a pair of|a|N] [markdown] $inside(quotation_mark|quote"
    "|code_block)",
    "(in|inside|within) $inside(quotation_mark)",
    "$inside(quotation_mark) [<modal> be (put|placed)] around <whole>",
)
def _wrapped(found: Reading) -> Built:
    if found.word("inside") != "code_block":
        return () if "single" in found.phrase.source.lower() else [Wrapped("quotation marks")]
    return [Wrapped("code block")]


@rule(
    "$n(N) of [these|the following] [option|answer|label|value|word|phrase] [:] $terms(<quotes>|<bares>) <nothing>",
    "[exactly|only|just|simply] [with] [a|the word] [simple] $terms(<quotes>|[either] (yes (or|/) no|true (or|/)"
    " false)) [answer] <nothing>",
)
def _fixed_answers(found: Reading) -> Built:
    frame, options = found.frame, found.terms()
    answers = not frame.words.isdisjoint(("respond", "reply", "answer"))
    sole = found.says("only", "just", "nothing", "alone") or not frame.words.isdisjoint(("only", "just"))
    if found.says("of") and found.amount() != exactly(1):
        return ()
    if frame.shapes or not frame.words.isdisjoint(("in", "as", "of", "to", "like")):
        return ()
    if len(options) == 1 and not (sole or found.says("exactly") or frame.words & {"equal", "return", "output"}):
        return ()  # 'Is "polite"' has scare quotes.
    if found.says("and") and not found.says("nothing") and not found.says("of"):
        return ()
    if frame.equates or sole or (answers and len(options) > 1) or (not frame.words and found.says("of", "yes", "true")):
        return () if frame.holds and not sole else [OneOf(options)]
    return ()


@rule(
    "[the] $language(<language>) [language] [only] [[,] (and|with) no other language [be allowed]"
    "|[,] not [in] <language>]",
    "in $language(V) [language]",
    "no language (other than|but|except|besides) $language(<language>) [be allowed]",
    "[the] [response|output] language <modal> (be|:) $language(<language>|V)",
)
def _language(found: Reading) -> Built:
    token, frame = found.tokens("language")[0], found.frame
    if token.kind == "V":
        named = "lang" in token.value.lower() or "locale" in token.value.lower() or found.says("language")
        return [Language(token.value)] if named else ()
    if (token.kind == "polish" and not frame.words) or found.phrase.skeleton.endswith("to ", 0, found.match.start()):
        return ()
    if frame.holds or "with" in frame.words or (frame.negated and not frame.equates and "in" not in frame.words):
        return ()
    return [Language(LANGUAGES[token.kind])]
