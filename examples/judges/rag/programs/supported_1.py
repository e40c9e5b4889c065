"""Each sentence's content, numbers and polarity agree with the passages; the weakest counts most."""

import re

from judgec.kit import Case, Text, Verdict, closest_sentence, is_negated, ramp, saturate, share

MARKER = re.compile(r"\[\d+\]")
ABOUT_SOURCES = re.compile(r"\b(?:passages?|sources?|context) (?:do not|does not|don't|doesn't) (?:say|mention|state|give|specify)")


def support(claim: Text, source: Text) -> float:
    score = ramp(share(claim.specifics, source.keywords), 0.2, 1.0)
    if claim.numbers - source.numbers:
        score *= 0.15
    nearest = closest_sentence(claim, source)
    if nearest is not None and is_negated(nearest) != is_negated(claim):
        score *= 1 - 0.85 * share(claim.specifics, nearest.keywords)
    return score


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.context or not case.response.is_english:
        return None
    source = Text(MARKER.sub("", case.context))
    claims = {s for s in case.response.core.sentences if s.specifics and not ABOUT_SOURCES.search(s.lowered)}
    rated = sorted((support(s, source), str(s)) for s in claims)
    if not rated:
        return 0.4, "makes no checkable claim"
    mean = sum(score for score, text in rated) / len(rated)
    amount = 0.7 + 0.3 * saturate(len(case.answer.specifics & source.keywords), 2)
    return (0.5 * mean + 0.5 * rated[0][0]) * amount, f"weakest claim: {rated[0][1][:140]!r}"
