"""Rules on words, phrases and letters, and on how the response starts and ends."""

from judgec.kit.constraints.counts import Avoids, Contains, ContainsAny, Count, Letter
from judgec.kit.constraints.forms import EndsWith, StartsWith
from judgec.kit.constraints.reading import Reading, denied
from judgec.kit.constraints.rules.shared import Built, named_terms, rule
from judgec.kit.constraints.vocabulary import ORDINALS, THINGS

_ENDINGS = {"question": "?", "question_mark": "?", "period": ".", "exclamation_mark": "!", "colon": ":"}


@rule(
    "[[any|all|each|every|none|both|either|$some(N)] of] <terms> [<modal> [not|never|do not] [appear|be (use|contain"
    "|mention)] $n(N) time]",
    "[any|all|each|none|$some(N)] of (these|the following) [:] $terms(<quotes>)",
    "repeat <terms> $n(N) time",
    "$n(N) (occurrence|instance|mention) of <terms>",
)
def _required_terms(found: Reading) -> Built:
    terms, frame = named_terms(found), found.frame
    if not found.says("word", "keyword", "phrase", "term", "string", "time", "of") and not (
        frame.words or frame.negated
    ):
        return ()
    if frame.equates or frame.shapes or not frame.words.isdisjoint(("respond", "reply", "answer")):
        return ()
    if not frame.words.isdisjoint(("provide", "give", "show")) and not found.says("word", "phrase", "string"):
        return ()  # In 'gives "examples"' the quotes do not make a literal.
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


@rule("the [(<bare>|order) [<bare>]] $terms(V) [by name]")
def _named_variable(found: Reading) -> Built:
    """In "includes the order number {{id}}", the words before the variable only say what it is."""
    return [Contains(found.terms()[0])] if not found.frame.words.isdisjoint(("contain", "mention")) else ()


@rule("[the] (forbidden|require) (word|keyword|phrase|term) (:|be [:]) $terms(<quotes>|<bares>)")
def _listed_terms(found: Reading) -> Built:
    kind = Avoids if found.says("forbidden") else Contains
    return () if found.frame.negated else [kind(term) for term in found.terms()]


@rule("[the] letter $letter(_) [[must|should] [appear|be use] $n(N) time]")
def _letter(found: Reading) -> Built:
    token = found.tokens("letter")[0]
    letter = token.value if token.kind in ("Q", "V") else found.phrase.original(token)
    return [Letter(letter, found.amount())] if token.kind == "V" or (len(letter) == 1 and letter not in ",.") else ()


@rule(
    "$edge(start|end) [<whole>] [exactly] (with|by say|by write|on|in) [:] [exactly] [N of] <terms> [:|,]",
    "$edge(start|end) [<whole>] with [the|this] [exact|following] (word|phrase|sentence|line|question) [of] [:]"
    " $terms(<quotes>)",
    "[the|its] [very] $edge(first|last|final) (word|phrase|sentence|line) [(of|in) <whole>] <modal> (be|say|read)"
    " [exactly]"
    " [:] <terms>",
    "the [very] $edge(start|end) of <whole> <modal> (be|say|read) [exactly] [:] <terms>",
    "<terms> at the [very] $edge(start|end) [of <whole>]",
)
def _edge(found: Reading) -> Built:
    terms = named_terms(found)
    if len(terms) > 1 and not found.says("or", "nor", "of", "/"):
        return ()
    return [StartsWith(terms) if found.word("edge") in ("start", "first") else EndsWith(terms)]


@rule(
    "$edge(start|end) [<whole>] with (this|the) [exact|following] (phrase|sentence|question|line) : $rest(<unquoted>)"
)
def _unquoted_edge(found: Reading) -> Built:
    words = found.tokens("rest")
    if found.match.end() < len(found.phrase.skeleton):
        return ()
    text = found.phrase.source[words[0].start : words[-1].end]
    return [StartsWith((text,)) if found.word("edge") == "start" else EndsWith((text,))]


@rule("end [<whole>] (with|in|on) (a|an) $mark(question|question_mark|period|exclamation_mark|colon)")
def _closing_mark(found: Reading) -> Built:
    return [EndsWith((_ENDINGS[found.word("mark")],))]


@rule(
    "(start [<whole>] with a $thing(title))",
    "end [<whole>] with a $thing(postscript)",
    "a $thing(postscript) at the end",
)
def _title_or_postscript(found: Reading) -> Built:
    return [Count(THINGS[found.word("thing")])]


@rule(
    "([the] $ordinal(<ordinal>) paragraph|paragraph $n(N)) <modal> start with <terms>",
    "start ([the] $ordinal(<ordinal>) paragraph|paragraph $n(N)) with <terms>",
)
def _paragraph_opening(found: Reading) -> Built:
    place = ORDINALS.get(found.word("ordinal")) or found.amount().numbers[0]
    return [StartsWith(named_terms(found), paragraph=place)] if isinstance(place, int) and place else ()
