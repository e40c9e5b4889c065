"""Each name and number appears in the source, ideally in a sentence about the same thing."""

from judgec.kit import Case, Verdict, ramp, share


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source:
        return None
    surroundings = {}
    for sentence in source.sentences + case.prompt.sentences:
        for item in sentence.numbers | {word.removesuffix("'s") for word in sentence.words}:
            surroundings.setdefault(item, set()).update(sentence.keywords)
    scores = []
    for claim in text.sentences:
        for item in (claim.numbers - {1.0}) | {name.removesuffix("'s") for name in claim.names}:
            if item in surroundings:
                value = 0.6 + 0.4 * share(claim.keywords, surroundings[item])
            else:
                value = 0.6 if isinstance(item, str) and item in source.lowered else 0.2 * share(claim.keywords, source.keywords)
            scores.append((value, str(item)))
    said = case.answer if case.context else text
    substance = 0.2 + 0.8 * ramp(len(said.specifics & source.keywords), 0, 4)
    worst, item = min(scores, default=(0.8, "no names or numbers"))
    return worst * substance, f"least supported: {item!r} ({worst:.2f})"
