"""Each name and number appears in the source, ideally in a sentence about the same thing."""

from judgec.kit import Case, Verdict, ramp, saturate, share


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source:
        return None
    surroundings = {}
    for sentence in source.sentences:
        for item in sentence.numbers | {word.removesuffix("'s") for word in sentence.words}:
            surroundings.setdefault(item, set()).update(sentence.keywords)
    scores = {}
    for claim in text.sentences:
        for item in (claim.numbers - {1.0}) | {name.removesuffix("'s") for name in claim.names}:
            if item in surroundings:
                value = 0.5 + 0.5 * ramp(share(claim.keywords, surroundings[item]), 0.1, 0.9)
            else:
                value = 0.6 if isinstance(item, str) and item in source.lowered else 0.0
            scores[str(item)] = min(value, scores.get(str(item), 1.0))
    substance = saturate(len(text.specifics & source.keywords), 1.5)
    if not scores:
        return 0.8 * substance, "no names or numbers"
    worst, item = min((value, item) for item, value in scores.items())
    mean = sum(scores.values()) / len(scores)
    return (worst + mean) / 2 * substance, f"least supported: {item!r} ({worst:.2f})"
