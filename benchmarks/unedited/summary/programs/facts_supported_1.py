"""Each name or number that the source lacks halves the score."""

from judgec.kit import Case, Verdict, saturate, stem


def judge(case: Case) -> Verdict:
    text, source = case.response.plain, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source:
        return None
    names = [name for name in sorted(text.names) if name.removesuffix("'s") not in source.lowered and stem(name) not in source.keywords]
    numbers = sorted(text.numbers - source.numbers - {1.0})
    substance = saturate(len(case.response.core.specifics & source.keywords), 2)
    score = 0.5 ** (len(names) + len(numbers)) * (0.3 + 0.7 * substance)
    return score, f"names not in the source: {names[:5]}; numbers not in the source: {numbers[:5]}"
