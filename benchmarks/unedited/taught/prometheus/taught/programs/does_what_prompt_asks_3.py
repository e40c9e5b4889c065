"""The answer stays on the prompt's subject throughout, and neither declines nor dismisses the task."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, saturate, why_not_english

DODGES = Phrases("i can't help", "i cannot help", "i cannot assist", "i can't assist", "i'm unable to", "i am unable to", "i don't know", "i have no idea", "i would rather", "i'd rather", "ask someone else", "google it", "look it up yourself", "figure it out yourself", "not my problem", "who cares", "not that important", "i don't care", "i guess", "or whatever")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank:
        return cannot_tell("the row has no prompt")
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    topic = frozenset(word[:6] for word in case.prompt.specifics or case.prompt.keywords)
    seen, linked, met = set(case.prompt.keywords), set(), set()
    on_subject = total = 0.0
    for sentence in case.answer.sentences[:150]:
        hits = topic & frozenset(word[:6] for word in sentence.keywords)
        new = sentence.specifics - seen
        tie = max(ramp(len(hits), 0, 1.5), 0.6 * ramp(len(sentence.specifics & linked), 0, 2))
        on_subject += tie * len(new)
        total += len(new)
        seen |= new
        met |= hits
        if hits:
            linked |= sentence.specifics
    if case.response.code_blocks:
        met |= topic & frozenset(word[:6] for word in case.response.keywords)
        on_subject, total = on_subject + case.substance / 2, total + case.substance / 2
    focus = ramp(on_subject / total, 0.0, 0.6) if total else 0.0
    dodges = [phrase for phrase in DODGES.found(case.response) if phrase not in case.prompt.lowered]
    score = (0.35 * focus + 0.65 * saturate(on_subject, 20)) * ramp(len(met), 0, max(1, min(5, len(topic) / 2)))
    return score * 0.55 ** len(dodges), f"{on_subject:.0f} of {total:.0f} new terms are tied to {sorted(met)[:5]}; dodges {dodges[:3]}"
