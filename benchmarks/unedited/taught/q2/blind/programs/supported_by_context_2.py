"""Each clause agrees with its closest context sentence in content, figures and negation; the weakest counts most."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, closest_sentence, is_negated, not_applicable, share, why_not_english

SPACED = re.compile(r" ['’] (?=(?:s|t|m|d|re|ve|ll)\b)")
BREAK = re.compile(r"[;!]|\s\.\s|,?\s(?:but|although|though|however|whereas)\s")
PARTS = re.compile(r"[,;()]|\s(?:but|although|though|that|which)\s")
ASIDE = re.compile(r"^\W*(?:(?:yes|no|yeah|oh|well|sure|wow)\s*[,!.]\s*)*(?:i(?:'m| am) not sure|i (?:don't|do not) know|i (?:do )?(?:know|think|believe))?")


def judge(case: Case) -> Verdict:
    if not case.context:
        return cannot_tell("the row has no context")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    text = Text(SPACED.sub("'", case.response.core))
    pieces = {piece for s in text.sentences if not s.endswith("?") for piece in BREAK.split(s.lowered)}
    rated = []
    for claim in (Text(ASIDE.sub("", piece)) for piece in sorted(pieces)):
        figures = claim.numbers - case.context.numbers - {1.0}
        if len(claim.specifics) < 2 and not figures and not claim.specifics & case.context.keywords:
            continue
        near, support = closest_sentence(claim, case.context), 0.0
        if near:
            support = 0.7 * share(claim.specifics, case.context.keywords) + 0.3 * share(claim.specifics, near.keywords)
            _, part = max((len(Text(p).keywords & claim.keywords), p) for p in PARTS.split(near))
            if is_negated(claim) not in (is_negated(near), is_negated(Text(part))):
                support *= 0.35
        rated.append((support * 0.4 ** len(figures), str(claim), max(1, len(claim.specifics))))
    if not rated:
        return not_applicable("the response states no fact")
    worst, clause, _ = min(rated)
    mean = sum(value * size for value, _, size in rated) / sum(size for _, _, size in rated)
    return 0.6 * mean + 0.4 * worst, f"least supported ({worst:.2f}): {clause.strip()[:100]!r}"
