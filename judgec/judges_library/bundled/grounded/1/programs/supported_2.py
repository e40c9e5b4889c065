"""Has no invented stretch: no run of content words, and no name or number, that the source never gives."""

from itertools import pairwise

from judgec.kit import Case, Verdict, saturate, stem


def judge(case: Case) -> Verdict:
    answer, source, prompt = case.response.core, case.source, case.prompt
    if not case.response.words:
        return 0.0, "empty"
    if not source or not answer.specifics or not answer.is_english:
        return None
    unknown = answer.specifics - source.keywords - prompt.keywords
    content = [word for word in answer.stems if word in answer.specifics]
    # A lone new word is usually paraphrase; several in a row are a new claim.
    stretches = [f"{first} {second}" for first, second in pairwise(content) if first in unknown and second in unknown]
    facts = [
        *sorted(answer.numbers - source.numbers - prompt.numbers),
        *sorted(unknown.intersection(map(stem, answer.names))),
    ]
    cost = len(stretches) + 0.25 * len(unknown) + 2 * len(facts)
    return 1 - saturate(cost, 3.5), f"not in the source: {[*facts, *stretches][:6]}"
