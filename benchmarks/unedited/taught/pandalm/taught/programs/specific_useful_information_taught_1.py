"""The response develops enough wording of its own: informative word pairs that come neither from the prompt nor from itself."""

import math

from judgec.kit import Case, Verdict, cannot_tell, clamp, ramp, saturate, why_not_english


def judge(case: Case) -> Verdict:
    response, prompt = case.response, case.prompt
    if response.is_blank or "<nooutput>" in response.lowered:
        return 0.0, "no information is given"
    foreign = why_not_english(response)
    if foreign:
        return cannot_tell(foreign)
    answer = case.answer
    known = set(zip(prompt.stems, prompt.stems[1:]))
    pairs = set()
    for sentence in answer.sentences:
        stems = [word for word in sentence.stems if word in sentence.specifics]
        pairs.update(zip(stems, stems[1:]))
    fresh = answer.specifics - prompt.keywords
    joined = min(len(pairs - known), 2 * len(fresh) + 3)
    items = len({item.lowered for item in response.bullets if item.specifics & fresh})
    code = {word for block in response.code_blocks for word in block.code.split()} - prompt.vocabulary
    amount = 0.6 * len(fresh) + 0.5 * joined + min(items, 8) + 0.6 * min(len(code), 60)
    amount += 1.0 if response.core.word_count and not response.lstrip().startswith(("[", "<")) else 0.0
    size = clamp(math.log1p(amount) / math.log1p(90))
    tied = 0.85 + 0.15 * saturate(len(response.specifics & prompt.specifics) + items, 1)
    loops = 1 - 0.5 * ramp(response.repetition, 0.2, 0.8)
    return size * tied * loops, f"{len(fresh)} new terms {sorted(fresh)[:5]}, {joined} new pairs, {items} distinct items"
