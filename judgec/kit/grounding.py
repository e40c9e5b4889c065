"""Holding a response's claims against a source: by their words, by exact facts, and by what a local model reads."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from judgec.kit.asking import ENTAILMENT, ask, is_waiting
from judgec.kit.claims import claims_in, is_bare_answer
from judgec.kit.mismatches import is_reversed, opposites_in, wrong_facts
from judgec.kit.passages import passages_of, terms
from judgec.kit.text import Text

__all__ = [
    "Entailment",
    "claims_in",
    "entailment",
    "entailments",
    "evidence_for",
    "is_bare_answer",
    "is_reversed",
    "opposites_in",
    "quoting",
    "word_support",
    "wrong_facts",
]

_QUOTED_CHARS = 160
_SHORT_CLAIM = 15
_HOPELESS = 0.05
# In words. One new word among two is less telling than five among ten.
_BENEFIT_OF_DOUBT = 2
_SPANS = frozenset({"minut", "hour", "day", "week", "month", "year"})


class Entailment(NamedTuple):
    """The probabilities that the `evidence` `supports` a claim and that it `contradicts` it. The second is None from a
    model that tells only support from the lack of it."""

    supports: float
    contradicts: float | None
    evidence: Text


def evidence_for(claim: Text, source: Text, words: int = 60) -> Text:
    """The source's sentences that bear most on the claim, in their order: about so many words, and at least one."""
    passages = passages_of(source)
    return passages.joined(passages.best(claim, words))


def entailment(claim: str, source: str) -> Entailment:
    """What the judge's local model makes of the claim, given the evidence for it. It takes about 0.2 s, unless the
    claim is a whole sentence of the source. The judge must declare a model."""
    claim, source = (each if isinstance(each, Text) else Text(each) for each in (claim, source))
    if sentence := passages_of(source).same_as(claim):
        return Entailment(1.0, 0.0, sentence)
    closest = evidence_for(claim, source, 0)
    readings = [evidence_for(claim, source, min(160, max(60, 4 * claim.word_count)))]
    if terms(claim) <= terms(closest):
        readings.insert(0, closest)
    elif claim.word_count <= _SHORT_CLAIM:
        # Sentences about other things can distract a model from the one that says it.
        readings.append(closest)
    found = _read(claim, readings[0])
    if found.supports >= 0.5:
        return found
    return max(found, _read(claim, readings[-1]), key=lambda each: each.supports)


def entailments(claims: Sequence[Text], source: Text) -> dict[Text, Entailment]:
    """`entailment` for each claim, to find the weakest. The one with the least `word_support` is read first, and if it
    has next to no support, the others are left out."""
    found = {}
    for claim in sorted(claims, key=lambda each: word_support(each, source)):
        found[claim] = entailment(claim, source)
        if len(found) == 1 and (is_waiting() or found[claim].supports < _HOPELESS):
            break
    return found


def _read(claim: Text, evidence: Text) -> Entailment:
    # Until the answer comes, full support keeps the caller from asking for second opinions.
    supports, contradicts = (ask(ENTAILMENT, evidence, claim) or (1.0, 0.0)) if evidence else (0.0, 0.0)
    return Entailment(supports, contradicts, evidence)


def word_support(claim: Text, source: Text) -> float:
    """From 0 to 1, with no model, and over 0.5 for most paraphrases. It falls with the share of new words, with wording
    that is copied from several sentences into one, and with words put together that the source keeps apart. Figures
    count as found; check them with `wrong_facts`."""
    passages = passages_of(source)
    own = {term for term in terms(claim) if term[0].isalpha()} - (_SPANS if claim.quantities else frozenset())
    known = set(filter(passages.has, own))
    new = len({word[:5] for word in claim.specifics} & (own - known)) / (len(claim.specifics) + _BENEFIT_OF_DOUBT)
    # A summary in new words draws on many sentences too, so only copying counts as a splice.
    spliced = passages.copied_share(claim) * len(known - terms(evidence_for(claim, source, 0))) / max(1, len(known))
    pairs = [pair for pair in pairwise(word[:5] for word in claim.stems) if all(map(passages.has, pair))]
    apart = sum(not passages.are_close(*pair) for pair in pairs) / max(1, len(pairs))
    return math.pow((1 - new) * (1 - 0.7 * spliced) * (1 - 0.1 * apart), 1.5)


def quoting(claim: Text, source: Text) -> str:
    """For a reason: the claim and its nearest passage, in the quotation marks by which reports find and mark them."""
    quotes = (
        each if len(each) <= _QUOTED_CHARS else f"{each[:_QUOTED_CHARS]}…"
        for each in (claim, evidence_for(claim, source, 0))
    )
    return "“{}”; nearest passage: “{}”".format(*quotes)
