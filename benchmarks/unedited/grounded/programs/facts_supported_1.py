"""Each name or number that neither the source nor the question gives halves the score."""

from judgec.kit import Case, Verdict, saturate, stem


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source:
        return None
    known = source.lowered + " " + case.prompt.lowered
    names = [name for name in sorted(text.names) if name.removesuffix("'s") not in known and stem(name) not in source.keywords]
    numbers = sorted(text.numbers - source.numbers - case.prompt.numbers - {1.0})
    said = case.answer if case.context else text
    substance = saturate(len(said.specifics & source.keywords), 1.5)
    score = 0.5 ** (len(names) + len(numbers)) * (0.3 + 0.7 * substance)
    return score, f"names not in the source: {names[:5]}; numbers not in the source: {numbers[:5]}"
