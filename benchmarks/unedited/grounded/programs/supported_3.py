"""Each clause matches one source sentence in content, figures and negation."""

import re

from judgec.kit import Case, Text, Verdict, closest_sentence, is_negated, saturate, share

CLAUSE = re.compile(r";|,? (?:and|but|because|while|whereas|although) |, which ")


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source or not text.is_english:
        return None
    clauses = [Text(part) for sentence in text.sentences for part in CLAUSE.split(sentence)]
    scores = []
    for clause in dict.fromkeys(clause for clause in clauses if clause.specifics):
        match = closest_sentence(clause, source)
        if match is None:
            scores.append((0.0, clause))
            continue
        value = 0.7 * share(clause.specifics, match.keywords) + 0.3 * share(clause.specifics, source.keywords)
        value *= 0.6 ** len(clause.numbers - match.numbers) * 0.4 ** len(clause.numbers - source.numbers)
        if is_negated(clause) != is_negated(match):
            value *= 1 - 0.8 * share(match.keywords, clause.keywords)
        scores.append((value, clause))
    if not scores:
        return 0.0, "no claims"
    worst, quote = min(scores)
    mean = sum(value for value, _ in scores) / len(scores)
    said = case.answer if case.context else text
    substance = saturate(len(said.specifics & source.keywords), 1)
    return (0.6 * mean + 0.4 * worst) * (0.2 + 0.8 * substance), f"least supported clause: {quote[:120]!r}"
