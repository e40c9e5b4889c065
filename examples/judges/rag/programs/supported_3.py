"""Words that a claim puts side by side also occur together in one passage, with the same polarity."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, closest_sentence, is_negated, share, stem

MARKER = re.compile(r"(?m)^\s*\[\d+\]")
META = frozenset(stem(w) for w in ("yes", "passage", "passages", "according", "source", "context", "say", "mention"))
DECLINES = Phrases("passages do not", "passages don't", "context does not", "no information", "not stated")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.context.is_blank or not case.response.is_english:
        return None
    passages = [Text(part).keywords for part in MARKER.split(case.context) if part.strip()]
    # A passage may leave the subject of the question implicit.
    subject = case.prompt.keywords & case.context.keywords
    score, weakest = 1.0, (1.0, "")
    for claim in dict.fromkeys(case.response.core.sentences):
        stems = [s for s in claim.stems if s in claim.specifics and s not in META]
        if not stems or (DECLINES.count(claim) and share(set(stems), case.prompt.keywords) >= 0.5):
            continue
        links = list(zip(stems, stems[1:])) or [(stems[0], stems[0])]
        held = sum(any({a, b} - subject <= passage for passage in passages) for a, b in links)
        support = held / len(links)
        nearest = closest_sentence(claim, case.context.core)
        if nearest and share(set(stems), nearest.keywords) >= 0.8 and is_negated(claim) != is_negated(nearest):
            support = 0.0
        if claim.numbers - case.context.core.numbers:
            support *= 0.2
        score *= 1 - 0.85 * (1 - support) ** 2
        weakest = min(weakest, (support, str(claim)))
    return score, f"weakest claim: {weakest[1][:120]!r}" if weakest[1] else "every claim traces to a passage"
