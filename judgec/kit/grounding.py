"""Holding a response's claims against a source: by their words, by exact facts, and by what a local model reads."""

from itertools import pairwise
from typing import NamedTuple

from judgec.kit.asking import ENTAILMENT, ask
from judgec.kit.claims import claims_in, is_bare_answer
from judgec.kit.measures import saturate
from judgec.kit.mismatches import is_reversed, wrong_facts
from judgec.kit.passages import passages_of, terms
from judgec.kit.text import Text

__all__ = [
    "Entailment",
    "claims_in",
    "entailment",
    "evidence_for",
    "is_bare_answer",
    "is_reversed",
    "quoting",
    "word_support",
    "wrong_facts",
]

_QUOTED_CHARS = 160
_SHORT_CLAIM = 15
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
    wide = _read(claim, evidence_for(claim, source, min(160, max(60, 4 * claim.word_count))))
    if wide.supports >= 0.5 or claim.word_count > _SHORT_CLAIM:
        return wide
    # Sentences about other things can distract a model from the one that says it.
    return max(wide, _read(claim, evidence_for(claim, source, 0)), key=lambda each: each.supports)


def _read(claim: Text, evidence: Text) -> Entailment:
    # Until the answer comes, full support keeps the caller from asking for second opinions.
    supports, contradicts = (ask(ENTAILMENT, evidence, claim) or (1.0, 0.0)) if evidence else (0.0, 0.0)
    return Entailment(supports, contradicts, evidence)


def word_support(claim: Text, source: Text) -> float:
    """From 0 to 1, with no model: how much of the claim's wording its closest sentence has, whether words that it puts
    together are together in the source, and how few are new. Figures count as found; check them with `wrong_facts`."""
    passages = passages_of(source)
    own = {term for term in terms(claim) if term[0].isalpha()} - (_SPANS if claim.quantities else frozenset())
    missing = own - terms(evidence_for(claim, source, 0))
    new = [word for word in claim.specifics if word[:5] in own and not passages.has(word[:5])]
    pairs = [pair for pair in pairwise(word[:5] for word in claim.stems) if all(map(passages.has, pair))]
    apart = sum(not passages.are_close(*pair) for pair in pairs) / max(1, len(pairs))
    return 1 - 0.55 * len(missing) / max(1, len(own) + len(claim.numbers)) - 0.2 * apart - 0.25 * saturate(len(new), 2)


def quoting(claim: Text, source: Text) -> str:
    """For a reason: the claim and its nearest passage, in the quotation marks by which reports find and mark them."""
    quotes = (
        each if len(each) <= _QUOTED_CHARS else f"{each[:_QUOTED_CHARS]}…"
        for each in (claim, evidence_for(claim, source, 0))
    )
    return "“{}”; nearest passage: “{}”".format(*quotes)
