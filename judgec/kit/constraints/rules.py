"""The grammar: for each kind of constraint, the ways its heart is said, and what they mean.

Subjects, modals, negation and linking verbs are in `frames`, quantities in `quantities`, synonyms in `vocabulary`.
"""

from collections.abc import Callable, Sequence

from judgec.kit.constraints.amounts import NONE, SOME, at_least, both, exactly
from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.counts import Avoids, Contains, ContainsAny, Count, Letter, Parts
from judgec.kit.constraints.forms import EndsWith, Json, Language, LetterCase, Not, OneOf, StartsWith, Wrapped
from judgec.kit.constraints.frames import GENRE, RESPONSE
from judgec.kit.constraints.patterns import Pattern
from judgec.kit.constraints.quantities import BARE
from judgec.kit.constraints.reading import Reading, Rule, denied
from judgec.kit.constraints.vocabulary import ORDINALS, TEXT_UNITS, THINGS
from judgec.kit.language import LANGUAGE_NAMES

Built = Sequence[Constraint]

_LANGUAGES = {name.lower(): code for code, name in LANGUAGE_NAMES.items()} | {
    "mandarin": "zh", "farsi": "fa", "filipino": "tl",
}  # fmt: skip
_ENDINGS = {"question": "?", "question_mark": "?", "period": ".", "exclamation_mark": "!", "colon": ":"}
_PART = {"item": "bullet", "numbered_item": "bullet", "point": "bullet", "stanza": "paragraph"}

_PARTS = {
    "unit": "|".join(TEXT_UNITS),
    "thing": "|".join(THINGS),
    "part": "sentence|paragraph|line|bullet|item|numbered_item|stanza",
    "language": "|".join(_LANGUAGES),
    "ordinal": "|".join(ORDINALS),
    "whole": f"it|[the|your|its|each|every] [entire|final] ({RESPONSE}|{GENRE}|thing)",
    "modal": "(must|should|will|need to|have to)*",
    "style": "markdown|fenced|separate|distinct|different|full|complete|total|actual|additional|extra|more",
    "marked": "[,] [(in|with|use) markdown [format|syntax]]",
    "noun": "word|keyword|phrase|term|string|text|symbol|character|expression|sentence|line|substring|tag|token|emoji",
    "named": "[the|these|those|this|a] [following|exact|literal|specific|require|forbidden] [exact] <noun> [:|,]",
    "quoted": "Q|V|S",
    "and": ", and|, or|, nor|,|and / or|and|or|nor|/",
    "quotes": "[either|both|neither] <quoted> ([<and>] [the <noun>] <quoted>)*",
    # A word that could not be describing the words meant: not "the words given", nor "the word correctly".
    "bare": """!(Q|V|S|N|,|.|:|/|and|or|nor|the|a|an|in|of|to|that|which|from|with|as|for|by|on|at|be|have|do|must|should
        |not|no|it|its|you|your|they|like|such_as|give|provide|list|above|below|specified|require|requested|use|contain
        |mention|appear|count|limit|order|choice|correctly|incorrectly|properly|appropriately|accurately|consistently
        |naturally|sparingly|often|too|when|if|where|without|exactly|verbatim|start|end|only|avoid|anywhere|at_all|any
        |unless|except|but|never|user|user's|customer's|well|effectively|precisely|repeatedly|excessively) _""",
    "bares": "<bare> (<and> <bare>)*",
    "terms": """[<named>] $terms(<quotes>)
        |(the|these|following|the following) [exact] (word|keyword|term) [:] $bares(<bares>)
        |(keyword|word :) [:] $keywords(<bares>)""",
    "keys": "[the|these] [following|require|top-level] key [named|called] [:|,] $terms(<quotes>|<names>)",
    "name": "!(N|,|.|:|and|or|the|a !(,|and)|an|in|of|to|that|which|from|with|as|for|be|have|must|should|no|not|only|give|correct|right|same|all|any|necessary|appropriate|proper|valid|relevant|require|specified|provide|requested|correctly|defined|expected|described) _",  # noqa: E501
    "names": "<name> (, and <name>|, <name>|and <name>)*",
    "json": "[a|an|N] (valid|strict|raw|pure|plain|proper|correct|bare)* json [$kind(object|array|list)] [format|string|document]",  # noqa: E501
    "nothing": "[[,] (and|with) nothing (else|more)|only|alone]",
    "case": "$case(lowercase|uppercase|title_case|capitalized) [letter|character|text]",
}

RULES: list[Rule] = []


def _rule(*notations: str) -> Callable[[Callable[[Reading], Built]], Callable[[Reading], Built]]:
    def register(build: Callable[[Reading], Built]) -> Callable[[Reading], Built]:
        RULES.extend(Rule(Pattern(notation, _PARTS), build) for notation in notations)
        return build

    return register


def _terms(found: Reading) -> tuple[str, ...]:
    return found.terms() or found.terms("bares") or found.terms("keywords")


# Length


@_rule(
    "[a|an] $n(N) $unit(<unit>) (" + RESPONSE + "|" + GENRE + ")",
    "(within|under) (the|a) $n(N) $unit(<unit>)",
    "[a|an] $n(N) [<style>|short|brief] $unit(<unit>) [long] [[,] (and|but) [be] $upper(N) !(<unit>|<thing>|time)]",
    "[a|an|the|its] [total] $unit(<unit>) (count|length|limit) [of <whole>] <modal> [be|of|:|stay] $n(N) [<unit>]",
    "[the] [total] number of $unit(<unit>) [in <whole>] <modal> (be|:) $n(N)",
    "[a|the|its] [total] $bound([maximum|minimum]) [response|answer] length [limit] <modal> [be|of|:] $n(N) $unit(<unit>)",
    "$bound(maximum|minimum) [number of] $unit(<unit>) [count] (:|be|of) $n(N)",
)
def _length(found: Reading) -> Built:
    unit, written = TEXT_UNITS[found.word("unit")], found.tokens("n")[0].value
    size = written.numbers[0]
    # Nobody who asks for a 300-word essay means 300 and no other number.
    loose = unit in ("words", "characters") and (isinstance(size, str) or size >= 20)
    bound = {"maximum": "at_most", "minimum": "at_least"}.get(found.word("bound"))
    amount = found.amount(bare=bound or ("about" if loose else "exactly"))
    if found.says("short", "brief") or not found.frame.words.isdisjoint(("add", "mention", "state")):
        return ()
    if found.word("upper"):
        merged = both(amount, found.amount("upper"))
        return [Count(unit, merged)] if merged and not found.frame.negated else ()
    if written.relation == BARE and "contain" in found.frame.words and size == 1 and unit != "paragraphs":
        return ()
    return [Count(unit, amount)]


@_rule(
    "$n(N) $unit(<unit>) (per|a|in (each|every|any)|for (each|every)) $part(<part>) [on average]",
    "(each|every|all|any|no) [of the] $part(<part>) [in <whole>] (must|should|may|can|be|have|contain|stay|keep|limit"
    "|to|use|not|never|do|consist of|with|of|run|go)* $n(N) $unit(<unit>)",
    "[the|its] $part(<part>) (must|should|be|have|stay|keep|limit|to|not|never|do|of|average)* $n(N) $unit(<unit>)"
    " [long] [each|on average]",
    "[an|the] average $part(<part>) length <modal> [be|of|:] $n(N) $unit(<unit>)",
)
def _length_of_each(found: Reading) -> Built:
    unit, part = TEXT_UNITS[found.word("unit")], _PART.get(found.word("part"), found.word("part"))
    written = found.phrase.original(found.tokens("part")[0]).lower()
    general = found.says("each", "every", "all", "any", "no", "per", "a", "average") or written.endswith("s")
    if not general or unit == f"{part}s" or (found.says("may", "can") and not found.says("no", "not")):
        return ()
    each = Count(unit, found.amount(), per=part, average=found.says("average"))
    return denied(each) if found.says("no", "not", "never") else [each]


@_rule("$count(N) $part(<part>) [,] (of|with|each [of|with|be|have|contain]) $n(N) $unit(<unit>) [long] [each]")
def _parts_and_their_length(found: Reading) -> Built:
    part, unit = found.word("part"), TEXT_UNITS[found.word("unit")]
    count = Count(TEXT_UNITS.get(part) or THINGS[part], found.amount("count"))
    if found.frame.negated or not (found.says("each") or count.amount == exactly(1)):
        return ()
    return [count, Count(unit, found.amount(), per=_PART.get(part, part) if found.says("each") else "")]


@_rule(
    "$n(N) [<style>] (paragraph|section|part|stanza|response|answer|version) [,] [that be|each] separate [from each other]"
    " (by|with) [a|the] [markdown] [line of|divider|separator|N asterisk [symbol]] [:|,] $terms(<quoted>)"
)
def _separated_parts(found: Reading) -> Built:
    return [Parts(found.terms()[0], found.amount())]


# Things that can be counted: structure, markup and punctuation


@_rule(
    "[a|an|any|some|$n(N)] [<style>] $thing(<thing>) [format|syntax|character|symbol|style|form] <marked>",
    "([a] (list|series) of|list) $n(N) $thing(item|bullet|numbered_item)",
    "[a] $kind(bullet_list|numbered_list) (of|with) $n(N) $thing(item|point|step|bullet|entries)",
    "[the] number of $thing(<thing>) <modal> (be|:) $n(N)",
    "[any|some|$n(N)] $thing(bold|italic) (text|word|phrase|section|part|font|type)",
    "[a|any|$n(N)] (text|word|phrase|section|part) (in|be|that be) $thing(bold|italic)",
)
def _things(found: Reading) -> Built:
    thing, frame = found.word("thing"), found.frame
    unit = {"bullet_list": "bullets", "numbered_list": "numbered items"}.get(found.word("kind")) or THINGS[
        thing if thing in THINGS else "item"
    ]
    counted = bool(found.word("n"))
    if (
        (frame.shapes and not counted)
        or "say" in frame.words
        or "mention" in frame.words
        or ("state" in frame.words and thing != "number")
    ):
        return ()
    if not counted and not frame.negated:
        # "Answers questions", "is a link" and "only emoji" ask for more than that one is present.
        whole = thing in ("bullet", "bullet_list", "numbered_list", "numbered_item", "list", "table", "markdown")
        if thing in ("item", "punctuation", "number", "question") and not (frame.holds and found.says("a")):
            return ()
        if not (whole or thing in ("section", "code_block")) and (frame.equates or not frame.words):
            return ()
        if "only" in frame.words or (thing == "section" and found.says("a")):
            return ()
    if thing in ("question", "item", "number") and not frame.words.isdisjoint(("answer", "avoid", "lack", "give")):
        return [Count(unit)] if thing == "number" and frame.negated and not counted else ()
    return [Count(unit, found.amount(default=at_least(2) if thing == "section" and not frame.negated else SOME))]


@_rule(
    "(ask|asks) [a|any|$n(N)] $thing(question)",
    "$thing(highlight|bold|italic) [a|some|$n(N)] [key|important|text] (section|part|word|phrase|keyword|text|term)"
    " [of text] [(in|of) <whole>] <marked>",
    "[a|an|$n(N)] $thing(placeholder) [,] [represented|wrap|mark|write] (by|in|with|use) square_bracket",
)
def _things_by_verb(found: Reading) -> Built:
    if found.says("key", "important") and not found.word("n"):
        return ()
    return [Count(THINGS[found.word("thing")], found.amount(bare="at_least"))]


@_rule("[a] title [,] [that be|must be|should be] [wrap] (in|with|inside) [double] angle_bracket")
def _bracketed_title(found: Reading) -> Built:
    return [Count("titles in << >>")]


@_rule("[a] postscript [at the end [of <whole>]] [,] [that|which] <modal> (start|mark) with $terms(<quoted>)")
def _postscript(found: Reading) -> Built:
    marker = found.terms()[0]
    return () if found.frame.negated else [Contains(marker.rstrip(".") or marker)]


@_rule("[a] $marker(S) [at the end [of <whole>]]")
def _postscript_marker(found: Reading) -> Built:
    return [Count("postscripts")] if found.tokens("marker")[0].value.upper().startswith("P.") else ()


@_rule("plain_text [only]")
def _plain_text(found: Reading) -> Built:
    return () if found.frame.negated or found.frame.holds else [Count("Markdown marks", NONE)]


# Words, phrases and letters


@_rule(
    "[[any|all|each|every|none|both|either|$some(N)] of] <terms> [<modal> [not|never|do not] [appear|be (use|contain|mention)] $n(N) time]",
    "[any|all|each|none|$some(N)] of (these|the following) [:] $terms(<quotes>)",
    "$n(N) (occurrence|instance|mention) of <terms>",
)
def _required_terms(found: Reading) -> Built:
    terms, frame = _terms(found), found.frame
    if not found.says("word", "keyword", "phrase", "term", "string", "time") and not (frame.words or frame.negated):
        return ()
    if frame.equates or frame.shapes or not frame.words.isdisjoint(("respond", "reply", "answer")):
        return ()
    if "only" in frame.words and not found.word("n"):
        return ()
    if found.says("none", "neither"):
        return () if found.word("n") else [Avoids(term) for term in terms]
    if found.word("some"):
        return () if found.word("n") else [ContainsAny(terms, found.amount("some", bare="at_least"))]
    if found.says("both", "all") and frame.negated:
        return ()
    if found.says("any", "or", "either", "/") and not frame.negated and (len(terms) > 1 or found.says("any")):
        mixed = found.says("and") and not found.says("any", "/")
        return () if found.word("n") or mixed else [ContainsAny(terms)]
    amount = found.amount()
    if found.says("symbol", "character") and all(len(term) == 1 and term.isalnum() for term in terms):
        return [Letter(term, amount) for term in terms]
    required = [Contains(term, amount) for term in terms]
    return [each for term in required for each in denied(term)] if found.says("not", "never") else required


@_rule("[the] (forbidden|require) (word|keyword|phrase|term) (:|be [:]) $terms(<quotes>|<bares>)")
def _listed_terms(found: Reading) -> Built:
    kind = Avoids if found.says("forbidden") else Contains
    return () if found.frame.negated else [kind(term) for term in found.terms()]


@_rule("[the] letter $letter(_) [[must|should] [appear|be use] $n(N) time]")
def _letter(found: Reading) -> Built:
    token = found.tokens("letter")[0]
    letter = token.value if token.kind in ("Q", "V") else found.phrase.original(token)
    return [Letter(letter, found.amount())] if token.kind == "V" or (len(letter) == 1 and letter not in ",.") else ()


# Start and end


@_rule(
    "$edge(start|end) [<whole>] [exactly] (with|by say|by write|on|in) [exactly] [N of] <terms> [:|,]",
    "$edge(start|end) [<whole>] with [the|this] [exact|following] (word|phrase|sentence|line|question) [of] [:] $terms(<quotes>)",  # noqa: E501
    "[the|its] [very] $edge(first|last|final) (word|phrase|sentence|line) [(of|in) <whole>] <modal> (be|say|read) [exactly]"
    " [:] <terms>",
    "<terms> at the [very] $edge(start|end) [of <whole>]",
)
def _edge(found: Reading) -> Built:
    terms = _terms(found)
    if len(terms) > 1 and not found.says("or", "nor", "of", "/"):
        return ()
    return [StartsWith(terms) if found.word("edge") in ("start", "first") else EndsWith(terms)]


@_rule("end [<whole>] (with|in|on) (a|an) $mark(question|question_mark|period|exclamation_mark|colon)")
def _closing_mark(found: Reading) -> Built:
    return [EndsWith((_ENDINGS[found.word("mark")],))]


@_rule(
    "(start [<whole>] with a $thing(title))",
    "end [<whole>] with a $thing(postscript)",
    "a $thing(postscript) at the end",
)
def _title_or_postscript(found: Reading) -> Built:
    return [Count(THINGS[found.word("thing")])]


@_rule(
    "([the] $ordinal(<ordinal>) paragraph|paragraph $n(N)) <modal> start with <terms>",
    "start ([the] $ordinal(<ordinal>) paragraph|paragraph $n(N)) with <terms>",
)
def _paragraph_opening(found: Reading) -> Built:
    place = ORDINALS.get(found.word("ordinal")) or found.amount().numbers[0]
    return [StartsWith(_terms(found), paragraph=place)] if isinstance(place, int) and place else ()


# The form of the whole


@_rule(
    "(all|entirely|only|english|english and|in)* <case> [only]",
    "(all|every) (letter|word|character|text) [in <whole>] <modal> be [in] <case>",
    "[any] $case(capitalization)",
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
        return [LetterCase(wanted)] if total or not (frame.holds or "with" in frame.words) else ()
    if total and wanted == "upper" and not frame.equates:  # "No all caps" forbids shouting any word.
        return [Count("words in capitals")]
    return [LetterCase(wanted)] if total or frame.equates else [Not(LetterCase(other))]


@_rule(
    "[any|some|$n(N)] ([all] uppercase word|word [that be|write] (in|with) [all] uppercase [letter])",
    "([all] uppercase word|word [that be|write] (in|with) [all] uppercase [letter]) [<modal> (appear|be use)] $n(N) time",
)
def _words_in_capitals(found: Reading) -> Built:
    return [Count("words in capitals", found.amount())]


@_rule(
    "<json> <nothing>",
    "<json> [,] [that|which|and] (with|have|contain) [exactly|only|all] <keys> [only]",
    "<json> [,] (with|have|contain) [exactly|only] [a|an|the] $terms(<quotes>) key",
    "[the] json [object|output|response] <modal> (have|contain) [exactly|only|all] <keys>",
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
    only = bool(keys) and found.says("exactly", "only")
    return [Json(keys, kind="array" if kind == "list" else kind, only=only, bare=found.says("raw", "bare"))]


def _says_key(found: Reading) -> bool:
    """A "field" with no word of JSON may as well be one of a form."""
    return "key" in found.phrase.source.lower() or "json " in found.phrase.skeleton


@_rule(
    "(wrap|put) [<whole>] (in|with|inside|within|by|between) [a pair of|a|N] [markdown] $inside(quotation_mark|quote|code_block)",  # noqa: E501
    "(in|inside|within) $inside(quotation_mark)",
    "[put] $inside(quotation_mark) around <whole>",
)
def _wrapped(found: Reading) -> Built:
    if found.word("inside") != "code_block":
        return () if "single" in found.phrase.source.lower() else [Wrapped("quotation marks")]
    return [Wrapped("code block")]


@_rule(
    "$n(N) of [these|the following] [option|answer|label|value|word|phrase] [:] $terms(<quotes>|<bares>) <nothing>",  # noqa: E501
    "[exactly|only|just|simply] [with] [a|the word] [simple] $terms(<quotes>|[either] (yes (or|/) no|true (or|/) false)) [answer] <nothing>",  # noqa: E501
)
def _fixed_answers(found: Reading) -> Built:
    frame, options = found.frame, found.terms()
    answers = not frame.words.isdisjoint(("respond", "reply", "answer"))
    sole = found.says("only", "just", "nothing", "alone") or not frame.words.isdisjoint(("only", "just"))
    if found.says("of") and found.amount() != exactly(1):
        return ()
    if not frame.words.isdisjoint(("in", "as", "of", "to", "like")):
        return ()
    if found.says("and") and not found.says("nothing") and not found.says("of"):
        return ()
    if frame.equates or sole or (answers and len(options) > 1) or (not frame.words and found.says("of", "yes", "true")):
        return () if frame.holds and not sole else [OneOf(options)]
    return ()


@_rule(
    "[the] $language(<language>) [language] [only] [[,] (and|with) no other language]",
    "(in) $language(V) [language]",
    "[the] [response|output] language <modal> (be|:) $language(<language>|V)",
)
def _language(found: Reading) -> Built:
    token, frame = found.tokens("language")[0], found.frame
    if token.kind == "V":
        named = "lang" in token.value.lower() or "locale" in token.value.lower() or found.says("language")
        return [Language(token.value)] if named else ()
    if frame.holds or "with" in frame.words or (frame.negated and not frame.equates and "in" not in frame.words):
        return ()
    return [Language(_LANGUAGES[token.kind])]
