"""Each clause matches a source clause in content, in negation and in who acts on whom."""

import re

from judgec.kit import Case, Text, Verdict, is_negated, overlap, saturate, share

BREAK = re.compile(r"[,;] | but | while ")


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty response"
    if not source or not source.is_english:
        return None
    index, scored = {}, []
    for part in (Text(piece) for sentence in source.sentences for piece in BREAK.split(sentence)):
        for word in part.keywords:
            index.setdefault(word, []).append(part)
    for claim in dict.fromkeys(Text(piece) for sentence in summary.sentences for piece in BREAK.split(sentence)):
        options = [part for word in sorted(claim.keywords) for part in index.get(word, ())[:8]]
        match = max(options, key=lambda part: overlap(claim.keywords, part.keywords), default=Text(""))
        shared = [word for word in dict.fromkeys(claim.stems) if word in match.keywords]
        places = [match.stems.index(word) for word in shared]
        value = share(claim.keywords, source.keywords) * 0.5 ** len(claim.numbers - source.numbers)
        if len(shared) >= 2 and is_negated(claim) != is_negated(match):
            value *= 0.3
        if ("by" in claim.vocabulary) == ("by" in match.vocabulary) and len(shared) >= 2:
            mirrored = any(a > b > c for a, b, c in zip(places, places[1:], places[2:]))
            other_actor = claim.stems[0] in source.keywords - match.keywords and claim.stems[1] == shared[0] and places[0] > 0
            value *= 0.3 if mirrored else 0.45 if other_actor else 1
        if claim.keywords:
            scored.append((value, claim))
    if not scored:
        return 0.0, "no claims"
    worst, quote = min(scored)
    mean = sum(value for value, _ in scored) / len(scored)
    return (mean + worst) / 2 * saturate(len(summary.specifics & source.keywords), 1), f"least faithful: {quote[:120]!r}"
