"""Holding a text against its source, and against itself."""

from collections import Counter
from itertools import chain

from judgec.kit.generic import GENERIC_STEMS
from judgec.kit.lazy import WordCache
from judgec.kit.numbers import NUMBER_WORDS
from judgec.kit.text import Text
from judgec.kit.tokens import CONTENT_STEMS

NEGATIONS = frozenset(
    {"not", "no", "never", "cannot", "n't", "isn't", "aren't", "wasn't", "weren't", "can't", "won't", "don't"}
    | {"doesn't", "didn't", "hasn't", "haven't", "shouldn't", "couldn't", "wouldn't", "neither", "nor"}
)
_CONDITIONS = frozenset({"if", "when", "unless", "but", "only", "some", "all"})
_PRONOUNS = frozenset({"it", "he", "she", "they", "this", "its", "his", "her", "their"})
_OPPOSITES = {
    "slower": "faster", "lower": "higher", "smaller": "larger", "younger": "older", "shorter": "longer",
    "decreases": "increases", "decreased": "increased", "impossible": "possible", "unsafe": "safe", "illegal": "legal",
    "immutable": "mutable", "incorrect": "correct",
}  # fmt: skip
_FEWEST_SHARED_KEYWORDS = 2
# Longer sentences are hardly ever said twice, and reading them would triple the cost.
_LONGEST_STATEMENT = 70
_MOST_SENTENCES_PER_KEYWORD = 50


def is_negated(sentence: Text) -> bool:
    """Whether it holds a negation such as "not", "never" or "don't"."""
    return not NEGATIONS.isdisjoint(sentence.vocabulary)


def closest_sentence(claim: Text, source: Text) -> Text | None:
    """The sentence of the source that shares most keywords with the claim; None if none shares any."""
    index = source._sentences_by_keyword
    hits = Counter(chain.from_iterable(index.get(word, ())[:_MOST_SENTENCES_PER_KEYWORD] for word in claim.keywords))
    return source.sentences[min(hits, key=lambda at: (-hits[at], at))] if hits else None


def contradictions(text: Text) -> tuple[tuple[Text, Text], ...]:
    """Pairs of statements that are the same but for a negation, a figure or an opposite word."""
    first_said: dict[frozenset[str], Text] = {}
    found = []
    for sentence in text.sentences:
        if len(sentence) > _LONGEST_STATEMENT or not sentence.endswith("."):
            continue
        if not _CONDITIONS.isdisjoint(sentence.vocabulary):
            continue
        topic = frozenset(filter(None, map(_TOPIC_STEMS.__getitem__, sentence.words)))
        if len(topic) >= _FEWEST_SHARED_KEYWORDS:
            earlier = first_said.setdefault(topic, sentence)
            if earlier is not sentence and _disagree(earlier, sentence):
                found.append((earlier, sentence))
    return tuple(found)


def _disagree(first: Text, second: Text) -> bool:
    def is_reversed(sentence: Text) -> bool:
        return is_negated(sentence) == _OPPOSITES.keys().isdisjoint(sentence.vocabulary)

    # One figure each: "Day 1 costs $5" and "Day 2 costs $8" are about different things.
    has_other_figure = len(first.numbers) == len(second.numbers) == 1 and first.numbers != second.numbers
    has_same_subject = first.words[:2] == second.words[:2] and first.words[0] not in _PRONOUNS
    return is_reversed(first) != is_reversed(second) or (has_other_figure and has_same_subject)


def _topic_stem(word: str) -> str:
    is_beside_the_point = word in NEGATIONS or word in NUMBER_WORDS or word[0].isdigit() or word == "yes"
    content = "" if is_beside_the_point else CONTENT_STEMS[_OPPOSITES.get(word, word)]
    return "" if content in GENERIC_STEMS else content


_TOPIC_STEMS = WordCache(_topic_stem)
