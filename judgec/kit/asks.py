"""What a prompt asks for."""

from judgec.kit.lazy import once_per_text, pattern
from judgec.kit.numbers import NUMBER_WORDS
from judgec.kit.text import Text

_VERBS = frozenset(
    """analyze analyse calculate classify compare compose compute convert correct create define describe design develop
    discuss draft edit evaluate explain extract find generate give identify include list make name outline provide
    recommend rewrite share show solve state suggest summarize summarise tell translate write""".split()  # noqa: SIM905
)
_LEAD_INS = frozenset({"please", "also", "then", "and", "now", "finally", "next", "additionally", "briefly"})
_COUNT = r"(\d{1,2}|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty)"
_ITEM_REQUEST = (
    r"\b(?:list|name|give|provide|suggest|generate|identify|recommend|brainstorm|share|write|come up with|what are)"
    rf"(?: (?:me|us|the|a|list|of|top|some|exactly|at least|out|down)){{0,5}} {_COUNT} "
    r"(?:[a-z-]{1,20} ){0,2}?([a-z]{2,20}s)\b"
)
_NOT_ITEMS = frozenset(
    {"words", "sentences", "paragraphs", "characters", "letters", "lines", "years", "days", "minutes"}
)


@once_per_text
def requests_in(prompt: Text) -> tuple[Text, ...]:
    """The sentences of a prompt that ask for something: its questions and its commands."""
    return tuple(sentence for sentence in prompt.sentences if sentence.endswith(("?", "？")) or _is_command(sentence))


@once_per_text
def items_requested(prompt: Text) -> int | None:
    """How many things the prompt asks to be listed ("name five rivers" is 5), or None."""
    if prompt.vocabulary.isdisjoint(NUMBER_WORDS) and not pattern(r"\d").search(prompt):
        return None
    counts = {count for count, noun in pattern(_ITEM_REQUEST).findall(prompt.lowered) if noun not in _NOT_ITEMS}
    if len(counts) != 1:
        return None
    (count,) = counts
    return int(NUMBER_WORDS.get(count) or count)


def _is_command(sentence: Text) -> bool:
    first, _, rest = sentence[:40].lower().partition(" ")
    return (rest.partition(" ")[0] if first.rstrip(",") in _LEAD_INS else first) in _VERBS
