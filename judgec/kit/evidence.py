"""Holding a text against its source, and against itself."""

from collections import Counter
from itertools import chain

from judgec.kit.text import Text

_NEGATIONS = frozenset(
    {"not", "no", "never", "cannot", "n't", "isn't", "aren't", "wasn't", "weren't", "can't", "won't", "don't"}
    | {"doesn't", "didn't", "hasn't", "haven't", "shouldn't", "couldn't", "wouldn't", "neither", "nor"}
)
_CONDITIONS = frozenset({"if", "when", "unless", "but", "only", "some", "all"})
_FEWEST_SHARED_KEYWORDS = 2
_MOST_SENTENCES_PER_KEYWORD = 50


def is_negated(sentence: Text) -> bool:
    """Whether it holds a negation such as "not", "never" or "don't"."""
    return not _NEGATIONS.isdisjoint(sentence.vocabulary)


def closest_sentence(claim: Text, source: Text) -> Text | None:
    """The sentence of the source that shares most keywords with the claim; None if none shares any."""
    index = source._sentences_by_keyword
    hits = Counter(chain.from_iterable(index.get(word, ())[:_MOST_SENTENCES_PER_KEYWORD] for word in claim.keywords))
    return source.sentences[min(hits, key=lambda at: (-hits[at], at))] if hits else None


def contradictions(text: Text) -> tuple[tuple[Text, Text], ...]:
    """Pairs of statements with the same keywords, one of which is negated."""
    if _NEGATIONS.isdisjoint(text.vocabulary):
        return ()
    first_said: dict[frozenset[str], Text] = {}
    found = []
    for sentence in text.sentences:
        topic = sentence.keywords - _NEGATIONS - {"nev"}
        if (
            len(topic) >= _FEWEST_SHARED_KEYWORDS
            and sentence.endswith(".")
            and _CONDITIONS.isdisjoint(sentence.vocabulary)
        ):
            earlier = first_said.setdefault(topic, sentence)
            if is_negated(earlier) != is_negated(sentence):
                found.append((earlier, sentence))
    return tuple(found)
