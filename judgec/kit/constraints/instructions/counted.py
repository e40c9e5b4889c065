"""Mentions of what can be counted: words, bullets, emoji and the like."""

from judgec.kit.constraints.amounts import NONE, SOME, Amount, at_most
from judgec.kit.constraints.counts import Count
from judgec.kit.constraints.forms import EndsWith, InPart, Not, StartsWith
from judgec.kit.constraints.instructions.slots import COUNTABLE, PARTS, Found, Spot
from judgec.kit.constraints.quantities import BARE
from judgec.kit.constraints.verbatim import Regex
from judgec.kit.constraints.vocabulary import ORDINALS, TEXT_UNITS, THINGS, word_set
from judgec.kit.lazy import pattern

_UNITS = (
    TEXT_UNITS
    | THINGS
    | dict.fromkeys(("numbered", "numbering"), "numbered items")
    | dict.fromkeys(("bulleted", "bullet-point"), "bullets")
    | dict.fromkeys(("bracketed", "blanks"), "placeholders")
    | dict.fromkeys(("exclamation", "exclamations"), "exclamation marks")
    | dict.fromkeys(("emoticons", "smileys"), "emoji")
    | dict.fromkeys(("ps", "post-script"), "postscripts")
    | {"one-liner": "lines", "boldface": "bold phrases", "subheadings": "headings", "formatting": "Markdown marks"}
)
_ITEMS_OF = {"bullet lists": "bullets", "numbered lists": "numbered items", "lists": "list items"}
_LISTED = ("bullets", "numbered items", *_ITEMS_OF)
_MARKS = {
    "exclamation marks": "!", "question marks": "?", "questions": "?", "periods": ".", "ellipses": "...",
    "colons": ":", "semicolons": ";", "commas": ",",
}  # fmt: skip
# Words of everyday speech, which are about form only beside an amount or a denial.
_EVERYDAY = word_set(
    "list table question title number link period colon section item highlight quotation_mark markdown"
)
_EMPHASIS = ("bold", "italic", "highlight")
# With no amount, these are mentioned as the means to something else: "placeholders in square brackets".
_MEANS = word_set("square_bracket asterisk parenthesis line_break hyphen apostrophe comma S html_tag digit punctuation")
_STOPS = word_set("of in on for about to with from and or , . : the a an that time per by at as into be")
_WANTING = (
    "contain|use|add|put|with|as|in|into|have|give|throw|sprinkle|toss|slip|drop in|need|want|like|must|should|end"
    "|start|format|make|leave|tack|append|attach|require|please|provide|show|appear|top|them|under"
)
_PORTION = "title|headline|subject|introduction|intro|conclusion|caption|heading|tagline|section"


def read_counted(spot: Spot) -> Found:
    unit = _unit(spot)
    if not unit:
        return ()
    return _length(spot, unit) if spot.kind in TEXT_UNITS else _things(spot, unit)


def _unit(spot: Spot) -> str:
    if spot.kind == "S":
        sample = spot.token.value
        is_shown = spot.says("such_as|like", spot.within(2, 0)) or spot.near(-1) in (",", ":", ".")
        if sample.startswith("<<"):
            return "titles in << >>"
        is_shown |= not pattern(r"(?i)\[(?:place|blank|bracket)|p").match(sample)
        return "postscripts" if sample[0] in "Pp" else "placeholders" if sample[0] == "[" and not is_shown else ""
    if spot.kind == "number" and spot.says("spell out|write out|in word|as word|spelled out"):
        return "digits"
    if spot.kind == "number" and spot.says("them|each|your|the|every|anything", spot.after[:10]):
        return "numbered items" * (spot.at == spot.span.start or spot.near(-1) in ("not", "please"))
    return _UNITS.get(spot.kind, "")


def _amount(spot: Spot, *, of_items: bool = False) -> Amount | None:
    """The quantity just before it, else one in its sentence that belongs to nothing else."""
    kinds = spot.kinds
    if spot.kind in _EMPHASIS and spot.near(1) == "N":
        spot.taken.update(at for at in (spot.at + 2, spot.at + 3) if kinds[at : at + 1] == ["section"])
        return spot.amount_at(spot.at + 1)
    for at in range(spot.at - 1, max(spot.span.start, spot.at - 4) - 1, -1):
        if kinds[at] == "N" and at not in spot.taken:
            return spot.amount_at(at)
        is_marked = kinds[at] in ("word", "phrase", "in", "be") and spot.kind in _EMPHASIS
        if (kinds[at] in _STOPS or kinds[at] in COUNTABLE) and not is_marked:
            break
    for at in sorted(range(len(kinds)), key=lambda at: abs(at - spot.at)):
        if kinds[at] != "N" or at in spot.taken or (spot.written(at).lower() == "one" and not _is_a_number(spot, at)):
            continue
        noun = kinds[at + 1] if at + 1 < len(kinds) else "."
        is_loose = noun in (",", ".", "time", "please", "be", "will", "would") or kinds[at + 1 : at + 3] == [
            "of",
            "them",
        ]
        is_later = at > spot.at and (at in spot.span or " N " in spot.remarks)
        is_marked = noun in ("word", "phrase", "passages", "part", "term") and spot.kind in ("bold", "italic")
        is_an_item = of_items and COUNTABLE.isdisjoint({*kinds[at + 1 : at + 3]} - {"item"})
        if (is_later and (is_loose or is_marked)) or (
            is_an_item and not spot.says("about|for|of", f" {kinds[at - 1]} " * (at < spot.at))
        ):
            spot.taken.update([at + 1] * (is_marked or noun == "item"))
            return spot.amount_at(at)
    return None


def _is_a_number(spot: Spot, at: int) -> bool:
    """ "One" is a pronoun in "doesn't need one"."""
    return spot.phrase.tokens[at].value.relation != BARE or spot.kinds[at - 1] in (",", ":", "to", "be")


def _length(spot: Spot, unit: str) -> Found:
    is_a_count = spot.near(1) in ("count", "limit", "budget", "cap", "length") or spot.says("number of", spot.before)
    direct = spot.near(-1) == "N" or (spot.near(-2) == "N" and spot.near(-1) not in _STOPS) or spot.near(-3) == "N"
    if (place := ORDINALS.get(spot.near(-1), 0)) > 0 and spot.says("past|beyond|after", spot.before[-22:]):
        return [Count(unit, at_most(place))] if spot.is_denied or spot.says("stop") else ()
    written = _amount(spot) if direct or is_a_count or spot.near(1) in (":", ",") else None
    if written is None or spot.says("(?:this|these|those|my|following|last|first|next|another) N", spot.before[-16:]):
        return ()
    if spot.before.endswith(" the N ") and not is_a_count and spot.after.strip() and not spot.says("mark|maximum"):
        return ()
    size = written.numbers[0]
    if not isinstance(size, int) or spot.says("add|of code", spot.before[-8:] + spot.after[:9]):
        return ()
    is_small = unit in ("words", "characters") and written.numbers[-1] in range(20)
    if is_small and not spot.says("in|use|be|to|within", spot.before[-9:]):
        is_of_others = spot.near(1) in ("that", "for", "which", "from", "start", "end", "rhyming", "who", "meaning")
        if is_of_others or (unit == "characters" and written.numbers[-1] in range(6)):
            return ()
    if unit == "words" and spot.says("bold|italic", spot.after[:16]):
        spot.taken.discard(spot.at - 1)
        return ()
    amount = spot.bounded(written, "about" if unit in ("words", "characters") and size >= 20 else "exactly")
    scope = spot.scope or ((PARTS[spot.near(2)], 0) if spot.near(1) == "a" and spot.near(2) in PARTS else None)
    if scope and scope[0] == spot.kind:
        scope = None
    if amount is None or (scope and not scope[0]) or _is_of_a_portion(spot):
        return [unit]
    if scope is None:
        return [Count(unit, amount)]
    return [InPart(scope[0], Count(unit, amount), scope[1]) if scope[1] else Count(unit, amount, per=scope[0])]


def _is_of_a_portion(spot: Spot) -> bool:
    """As in "an essay with a title of 8 words", "three tweets of 280 characters", "add one-word tags" and "write a
    paragraph, then list ..."."""
    if spot.says("then (?:write|provide|give|list|explain|describe)", f" {spot.phrase.skeleton}"):
        return True
    is_compound = spot.phrase.source[: spot.token.end].endswith(f"-{spot.written(spot.at).rpartition('-')[2]}")
    noun = spot.written(spot.at + 1) if spot.at + 1 < len(spot.kinds) else ""
    is_plural = pattern(r"(?!answers|replies|responses|tops|is\b|as\b)[a-z]+[^su]s").fullmatch(noun)
    if is_compound and is_plural and spot.near(-2) not in ("a", "an") and spot.near(1) not in PARTS:
        return True
    if spot.says(f"(?:the|its|with a|with an|whose) (?:{_PORTION})", spot.before):
        return True
    return spot.says(r"N (?:\S+ )?(?!N )\S+s (?:of|with|in|that be)", spot.before) and spot.scope is None


def _things(spot: Spot, unit: str) -> Found:
    is_a_verb = spot.at == spot.span.start and spot.kind in ("list", "highlight", "title", "link", "question")
    if (is_a_verb and spot.near(1) not in ("N", ",", ":", "be")) or spot.says(
        "about a \\S+ (?:with|without)", spot.before
    ):
        return ()
    is_the_users = spot.kind == "question" and spot.near(-1) in ("answer", "answering", "first", "my", "next")
    if is_the_users or (spot.kind == "list" and spot.near(-1) == "N" and spot.written(spot.at).endswith("s")):
        return ()
    if spot.near(1) in ("content", "contents"):
        return ()
    is_emphasised = spot.kind in ("section", "title") and not {*_EMPHASIS}.isdisjoint(spot.kinds[: spot.at])
    if is_emphasised or (spot.kind == "line_break" and "separate" in spot.kinds):
        return ()
    if spot.says("in (?:the|your) code", spot.after[:14]) or (spot.kind == "line_break" and spot.says("each|every")):
        return [unit]
    if unit in _MARKS and (spot.says("end|last|final") or (spot.says("be a question") and spot.scope)):
        return _at_an_edge(spot, EndsWith((_MARKS[unit],)), unit)
    if unit == "emoji" and spot.says("start|end"):
        return [unit + " at an edge"]
    if unit == "titles" and spot.says("h1|markdown|heading|angle_bracket", spot.clause + spot.remarks):
        is_bracketed = "angle_bracket" in spot.kinds
        spot.taken.update(at for at, kind in enumerate(spot.kinds) if kind in ("markdown", "heading"))
        return [
            Count("titles in << >>")
            if is_bracketed
            else Regex(r"\A\s*#{1,6} \S" if "h1" not in spot.kinds else r"(?m)^# \S")
        ]
    if spot.kind == "list" and any(_UNITS.get(kind) in _LISTED for kind in spot.kinds if kind != "list"):
        return ()
    if (
        spot.kind == "square_bracket"
        and spot.says(r"N (?:\S+ ){1,2}in", spot.before[-30:])
        and "placeholder" not in spot.kinds
    ):
        amount = spot.bounded(spot.amount_at(max(at for at in range(spot.at) if spot.kinds[at] == "N")))
        return [Count("placeholders", amount) if amount else "placeholders"]
    if spot.kind == "html_tag" and not spot.is_denied:
        return ()
    if spot.near(1) == "/" and spot.kind in _EMPHASIS:
        spot.taken.add(spot.at + 2)
        return ["highlights"]
    if spot.kind == "markdown" and (spot.near(1) in _UNITS or not spot.is_denied):
        return ()
    if (
        (spot.kind == "list" and is_a_verb)
        or spot.kind == "item"
        or (spot.says("per|each|every|all|all of the", spot.before[-11:]) and unit in _LISTED)
    ):
        return ()
    if spot.kind == "number" and unit == "digits":
        return [Count(unit, NONE)]
    is_everyday = (spot.kind in _EVERYDAY and unit != "numbered items") or spot.kind == "formatting"
    written = (
        None
        if is_everyday and spot.near(-1) != "N" and unit != "highlights"
        else _amount(spot, of_items=unit in _LISTED and not spot.is_denied)
    )
    if written is not None:
        if (
            is_everyday
            and spot.kind in ("number", "question", "title", "list", "link")
            and written.relation == BARE
            and not spot.says("contain|ask|use|with")
        ):
            return ()
        amount = spot.bounded(written, "at_least" if spot.kind == "highlight" else "exactly")
        return _scoped(spot, Count(_ITEMS_OF.get(unit, unit), amount)) if amount else [unit]
    if spot.is_permitted or (
        spot.says("the|this|these|my|his|her|their", spot.before[-6:]) and is_everyday and not spot.is_denied
    ):
        return ()
    if is_everyday and (spot.says("the|this|every", spot.within(1, 0)) or len(spot.span) > 12):
        return ()
    if spot.is_denied:
        is_qualified = spot.near(1) in ("to", "that", "from", "which", "about") and is_everyday
        return [unit] if is_qualified else _scoped(spot, Count("digits" if unit == "numbers" else unit, NONE))
    if spot.kind in _MEANS and unit not in ("postscripts", "titles in << >>") and not spot.scope:
        return ()
    if spot.says("or", spot.before[-6:] + spot.after[:4]):
        return [unit] * (not is_everyday)
    if is_everyday:
        is_wanted = spot.says(
            "(?:as|in|into|contain|add|use|give it|ask|ask me|need) (?:a|an)(?: markdown)?", spot.before[-22:]
        )
        is_wanted = is_wanted and spot.before.endswith((" a ", " an ", " markdown ")) and spot.near(1) != "of"
        return _scoped(spot, Count(unit)) if is_wanted and unit not in ("sections", "periods") else ()
    is_wanted = spot.says(_WANTING) or len(spot.span) <= 3 or spot.at == spot.span.start
    return (
        _scoped(spot, Count(unit, SOME))
        if (is_wanted and not spot.says("about|on", spot.before[-7:])) or unit == "postscripts"
        else ()
    )


def _scoped(spot: Spot, count: Count) -> Found:
    scope = None if count.unit in _LISTED else spot.scope
    if scope is None or (count.amount == NONE and not scope[1]):
        return [count]
    return [InPart(scope[0], count, scope[1])] if scope[0] else [count.unit]


def _at_an_edge(spot: Spot, edge: StartsWith | EndsWith, unit: str) -> Found:
    wanted = Not(edge) if spot.is_denied else edge
    scope = spot.scope
    if scope is None or scope[1] == -1:
        return [wanted]
    return [InPart(scope[0], wanted, scope[1])] if scope[0] else [unit]
