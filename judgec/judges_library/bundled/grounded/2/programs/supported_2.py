"""Has no invented stretch: no run of content words, and no name or number, that the source never gives."""

from itertools import pairwise

from judgec.kit import Case, Verdict, cannot_tell, not_applicable, saturate, stem, why_not_english


def judge(case: Case) -> Verdict:
    answer, source, prompt = case.response.core, case.context, case.prompt
    if not case.response.words:
        return 0.0, "empty"
    if not source.strip():
        return cannot_tell("the row has no context")
    if why := why_not_english(answer):
        return cannot_tell(why)
    if not answer.specifics:
        return not_applicable("the response makes no claim")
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
