"""Rules on things that can be counted: structure, markup and punctuation."""

from judgec.kit.constraints.amounts import NONE, SOME, at_least
from judgec.kit.constraints.counts import Contains, Count
from judgec.kit.constraints.forms import Json, Wrapped
from judgec.kit.constraints.reading import Reading
from judgec.kit.constraints.rules.shared import Built, rule
from judgec.kit.constraints.vocabulary import THINGS


@rule(
    "[a|an|any|some|$n(N)] [<style>] $thing(<thing>) [format|syntax|character|symbol|style|form] <marked>",
    "([a] (list|series) of|list) $n(N) $thing(item|bullet|numbered_item)",
    "[a] $kind(bullet_list|numbered_list) (of|with) $n(N) $thing(item|point|step|bullet|entries)",
    "[the] number of $thing(<thing>) <modal> (be|:) $n(N)",
    "$thing(bullet|hashtag|emoji|link|heading) (,|:) $n(N) !(<unit>|<thing>|time)",
    "$n(N) $thing(item) in (the|a) list",
    "[any|some|$n(N)] $thing(bold|italic) [text] (text|word|phrase|section|part|font|type) <marked>",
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
    if not counted and (thing == "item" or found.says("different", "distinct", "separate", "full", "complete")):
        return ()
    if (
        thing in ("question", "bold", "number", "link")
        and frame.negated
        and frame.equates
        and "free" not in frame.words
    ):
        return ()  # "Is not a question" allows one inside.
    if not counted and not frame.negated:
        # "Answers questions", "is a link" and "only emoji" ask for more than that one is present.
        whole = thing in ("bullet", "bullet_list", "numbered_list", "numbered_item", "list", "table", "markdown")
        if thing in ("punctuation", "number", "question") and not (frame.holds and found.says("a")):
            return ()
        if not (whole or thing in ("section", "code_block")) and (frame.equates or not frame.words):
            return ()
        if "only" in frame.words or (thing == "section" and found.says("a")):
            return ()
    if thing in ("question", "item", "number") and not frame.words.isdisjoint(("answer", "avoid", "lack", "give")):
        return [Count(unit)] if thing == "number" and frame.negated and not counted else ()
    return [Count(unit, found.amount(default=at_least(2) if thing == "section" and not frame.negated else SOME))]


@rule(
    "(ask|asks) [a|any|$n(N)] $thing(question)",
    "$thing(highlight|bold|italic) [a|some|$n(N)] [key|important|text] (section|part|word|phrase|keyword|text|term)"
    " [of text] [(in|of) <whole>] <marked>",
    "[a|an|$n(N)] $thing(placeholder) [,] [represented|wrap|mark|write] (by|in|with|use) square_bracket",
)
def _things_by_verb(found: Reading) -> Built:
    if found.says("key", "important") and not found.word("n"):
        return ()
    return [Count(THINGS[found.word("thing")], found.amount(bare="at_least"))]


@rule("[a|the] title [,] [that be|must be|should be] [wrap] (in|with|inside) [double] angle_bracket")
def _bracketed_title(found: Reading) -> Built:
    return [Count("titles in << >>")]


@rule(
    "[a] postscript [(at the end of|to|in) <whole>|at the end] [,] [that|which] <modal> (start|mark) with"
    " $terms(<quoted>)"
)
def _postscript(found: Reading) -> Built:
    marker = found.terms()[0]
    return () if found.frame.negated else [Contains(marker.rstrip(".") or marker)]


@rule("[a] $marker(S) [at the end [of <whole>]]")
def _postscript_marker(found: Reading) -> Built:
    return [Count("postscripts")] if found.tokens("marker")[0].value.upper().startswith("P.") else ()


@rule("(wrap|put) [the] json (in|inside|with) [a] [markdown] code_block")
def _fenced_json(found: Reading) -> Built:
    return [Count("code blocks")] if found.frame.negated else [Json(), Wrapped("code block")]


@rule("empty")
def _empty(found: Reading) -> Built:
    return [Count("characters", NONE)] if found.frame.negated and found.frame.equates else ()


@rule("plain_text [only]")
def _plain_text(found: Reading) -> Built:
    return () if found.frame.negated or found.frame.holds else [Count("Markdown marks", NONE)]
