"""Each sentence's content words and numbers are in the source; the weakest sentence weighs most."""

from judgec.kit import Case, Verdict, ramp, saturate, share


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source:
        return None
    known = source.keywords | case.prompt.keywords
    scores = []
    for claim in dict.fromkeys(text.sentences):
        if claim.specifics:
            support = ramp(share(claim.specifics, known), 0.1, 1.0)
            scores.append((support * 0.3 ** len(claim.numbers - source.numbers - case.prompt.numbers), claim))
    if not scores:
        return 0.0, "no claims"
    worst, quote = min(scores)
    mean = sum(value for value, _ in scores) / len(scores)
    said = case.answer if case.context else text
    substance = saturate(len(said.specifics & source.keywords), 1)
    return (worst + mean) / 2 * (0.2 + 0.8 * substance), f"least supported ({worst:.2f}): {quote[:120]!r}"
