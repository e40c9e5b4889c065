"""Rules on length, of the whole and of each part."""

from judgec.kit.constraints.amounts import at_least, both, exactly
from judgec.kit.constraints.counts import Count, Parts
from judgec.kit.constraints.frames import GENRE, RESPONSE
from judgec.kit.constraints.quantities import BARE
from judgec.kit.constraints.reading import Reading, denied
from judgec.kit.constraints.rules.shared import Built, rule
from judgec.kit.constraints.vocabulary import TEXT_UNITS, THINGS

_PART = {"item": "bullet", "numbered_item": "bullet", "point": "bullet", "stanza": "paragraph"}


@rule(
    "[a|an] $n(N) $unit(<unit>) $genre(" + RESPONSE + "|" + GENRE + ")",
    "$bound(within) (the|a) $n(N) $unit(<unit>)",
    "[a|an] $n(N) [<style>|short|brief] $unit(<unit>) [long] [[,] (and|but) [be] $upper(N) !(<unit>|<thing>|time)]",
    "[a|an|the|its] [total] $unit(<unit>) (count|length|limit) [of <whole>] <modal> [be|of|:|stay] $n(N) [<unit>]",
    "[the] [total] number of $unit(<unit>) [in <whole>] <modal> (be|:) $n(N)",
    "[a|the|its] [total] $bound([maximum|minimum]) [response|answer] length [limit] <modal> [be|of|:] $n(N)"
    " $unit(<unit>)",
    "$bound(maximum|minimum) [number of] $unit(<unit>) [count] (:|be|of) $n(N)",
)
def _length(found: Reading) -> Built:
    unit, written = TEXT_UNITS[found.word("unit")], found.tokens("n")[0].value
    size = written.numbers[0]
    # Nobody who asks for a 300-word essay means 300 and no other number.
    loose = unit in ("words", "characters") and (isinstance(size, str) or size >= 20)
    bound = {"maximum": "at_most", "within": "at_most", "minimum": "at_least"}.get(found.word("bound"))
    amount = found.amount(bare=bound or ("about" if loose else "exactly"))
    if found.says("short", "brief") or not found.frame.words.isdisjoint(("add", "mention", "state")):
        return ()
    if found.word("genre") and not found.frame.words.isdisjoint(("contain", "have")):
        return ()  # "Includes a 3-sentence summary."
    if found.word("upper"):
        merged = both(amount, found.amount("upper"))
        return [Count(unit, merged)] if merged and not found.frame.negated else ()
    if written.relation == BARE and "contain" in found.frame.words and size == 1 and unit != "paragraphs":
        return ()
    return [Count(unit, amount)]


@rule(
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
    if found.frame.negated and (found.frame.shapes or found.says("each", "every", "all", "average")):
        return ()  # "Not every sentence is short" does not make them all long.
    each = Count(unit, found.amount(), per=part, average=found.says("average"))
    return denied(each) if found.says("no", "not", "never") else [each]


@rule("$count(N) $part(<part>) [,] (of|with|each [of|with|be|have|contain]) $n(N) $unit(<unit>) [long] [each]")
def _parts_and_their_length(found: Reading) -> Built:
    part, unit = found.word("part"), TEXT_UNITS[found.word("unit")]
    count = Count(TEXT_UNITS.get(part) or THINGS[part], found.amount("count"))
    if found.frame.negated or not (found.says("each") or count.amount == exactly(1)):
        return ()
    return [count, Count(unit, found.amount(), per=_PART.get(part, part) if found.says("each") else "")]


@rule(
    "$n(N) [<style>] <block> [,] [that be|each|(where|with) each <block> [be]] separate <separator>",
    "separate ([the|your] [<style>|each] <block>|them|[the] $n(N) _) <separator>",
    "<block> <modal> be separate <separator>",
)
def _separated_parts(found: Reading) -> Built:
    separator = found.terms()[0]
    is_a_rule = len(separator) > 1 and not any(map(str.isalnum, separator))
    return [Parts(separator, found.amount(default=at_least(2)))] if is_a_rule or found.word("n") else ()
