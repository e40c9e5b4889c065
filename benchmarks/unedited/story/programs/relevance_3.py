"""Elements of the premise are developed in sentences that say new things about them, in fresh wording."""

from judgec.kit import Case, Verdict, ramp, saturate, share, stem

TASK = frozenset(stem(w) for w in "write tell short story tale prompt word please wp".split())


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    premise = case.prompt.specifics - TASK
    if not premise:
        return None
    seen, growth, best, quote = set(case.prompt.keywords), {}, 0.0, ""
    for sentence in case.answer.sentences:
        elements = sentence.keywords & premise
        fresh = sentence.specifics - seen
        seen |= fresh
        if not elements or not fresh:
            continue
        own = ramp(share(sentence.ngrams(4), case.prompt.ngrams(4)), 0.8, 0.1)
        # The new material is divided among the elements, so that cramming them in gains little.
        gain = own * min(len(fresh), 8) / len(elements)
        for element in elements:
            growth[element] = growth.get(element, 0.0) + gain
        if gain * len(elements) > best:
            best, quote = gain * len(elements), sentence[:80]
    depth = sum(saturate(growth[element], 1.5) for element in sorted(growth))
    score = saturate(depth, 0.5 + 0.1 * min(len(premise), 15)) * (1 - case.response.repetition)
    return score, f"develops {sorted(growth)[:6]}, as in {quote!r}" if growth else "develops nothing from the premise"
