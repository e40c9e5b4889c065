"""The response's sentences form a chain that starts at the last turn and does not wander off."""

from judgec.kit import Case, Verdict, saturate

BACK = frozenset("that that's it it's they those he she him her them there".split())


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    turns = case.prompt.lines
    if not turns or not case.response.is_english:
        return None
    anchor = {k for k in turns[-1].keywords if len(k) > 1}
    if len(anchor) < 2 and len(turns) > 1:
        anchor |= {k for k in turns[-2].keywords if len(k) > 1}
    previous, strength, total, weight, adrift = frozenset(), 0.3, 0.0, 0, []
    for sentence in case.answer.sentences:
        content = sentence.specifics
        if not content:
            continue
        carried = 0.8 if content & previous else 0.6 if sentence.vocabulary & BACK else 0.25
        strength = max(saturate(len(content & anchor), 0.4), strength * carried)
        total += strength * len(content)
        weight += len(content)
        previous = content
        if strength < 0.3:
            adrift.append(sentence[:60])
    if not weight:
        return 0.0, "no content of its own"
    added = case.answer.specifics - case.prompt.keywords
    score = total / weight * (0.3 + 0.7 * saturate(len(added), 1))
    return score, f"{total / weight:.0%} tied to {turns[-1][:60]!r}; adrift: {adrift[:2]}"
