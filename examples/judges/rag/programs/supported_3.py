"""Words and numbers that a claim puts together also stand together in one passage."""

import re

from judgec.kit import Case, Text, Verdict, closest_sentence, is_negated, saturate, share

MARKER = re.compile(r"\[\d+\]")


def backing(claim: Text, passage: Text, topic: frozenset) -> float:
    known = passage.keywords | topic
    links = set(zip(claim.stems, claim.stems[1:])) or {(w, w) for w in claim.stems}
    held = sum(a in known and b in known for a, b in links) / len(links)
    score = (held + share(claim.keywords, known)) / 2 * 0.25 ** len(claim.numbers - passage.numbers)
    nearest = closest_sentence(claim, passage)
    if nearest is None:
        return 0.0
    return score * (0.3 if is_negated(nearest) != is_negated(claim) else 1.0)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    passages = [Text(p.strip()) for p in MARKER.split(case.context) if p.strip()][:20]
    if not passages or not case.response.is_english:
        return None
    topic = case.prompt.keywords & case.context.keywords
    claims = [s for s in dict.fromkeys(case.response.core.sentences) if s.specifics and s.stems]
    rated = [(max(backing(s, p, topic) for p in passages), str(s)) for s in claims]
    if not rated:
        return 0.3, "makes no checkable claim"
    doubt = sum((1 - score) ** 2 for score, text in rated)
    amount = 0.6 + 0.4 * saturate(len(case.answer.specifics & case.context.keywords), 2)
    return amount * (1 - saturate(doubt, 0.6)), f"least backed by any passage: {min(rated)[1][:140]!r}"
