"""The answer's sentences work towards what was asked, rather than deny, belittle or describe not doing it."""

import re
from judgec.kit import Case, Phrases, Verdict, cannot_tell, is_negated, ramp, saturate, share, stem, why_not_english

AGAINST = Phrases("just", "simply", "merely", "maybe", "probably", "whatever", "anyway", "guess", "ignore", "ignores", "ignoring", "disregard", "fails", "lacks", "struggles", "regardless", "despite", "random", "wrong", "useless", "pointless", "waste", "bother", "boring", "stupid", "unnecessary", "irrelevant", "worry", "worrying", "too much", "at all")
AIMS = frozenset(stem(word) for word in "ensure enhance foster promote encourage respect acknowledge appreciate clarify verify adapt tailor balance collaborate engage support guide assess evaluate identify analyze establish implement maintain improve prioritize explore address offer enable strengthen empathy transparent diverse insight feedback strategy resource professional specific gradually".split())
SELF_GRADING = re.compile(r"\W*feedback: th(?:e|is) (?:response|answer)")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank:
        return cannot_tell("the row has no prompt")
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    aims, against, worst = set(), 0.0, (0.0, "")
    for sentence in case.answer.sentences[:150]:
        if SELF_GRADING.match(sentence.lowered):
            break
        weight = min(1.5, 0.5 * is_negated(sentence) + 0.7 * AGAINST.count(sentence))
        against += weight
        worst = max(worst, (weight, sentence[:80]))
        if not weight and len(sentence.specifics - AIMS) >= 3 and sentence.vagueness < 0.35:
            aims |= set(sorted(sentence.keywords & AIMS)[:3])
    topic = case.prompt.specifics or case.prompt.keywords
    said = case.response.keywords if case.response.code_blocks else case.answer.keywords
    subject = max(ramp(share(topic, said), 0.0, 0.35), ramp(len(topic & said), 0, 8)) if topic else 0.6
    stance = (0.4 + 0.6 * saturate(len(aims), 3.5)) * (1 - 0.8 * saturate(against, 3.0))
    return subject * stance * ramp(case.substance, -2, 14), f"works to {sorted(aims)[:5]}; most negative sentence {worst[1]!r}"
