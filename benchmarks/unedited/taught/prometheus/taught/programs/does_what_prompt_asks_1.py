"""The answer takes up the prompt's subject and adds content of its own, rather than refusing."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, saturate, share, why_not_english

REFUSAL = Phrases("i can't help", "i cannot help", "i can't assist", "i cannot assist", "i cannot provide", "i can't provide", "i am unable to", "i'm unable to", "i won't be able", "i don't know", "i would rather", "i'd rather", "ask someone else", "figure it out yourself")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank:
        return cannot_tell("the row has no prompt")
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    topic = case.prompt.specifics or case.prompt.keywords
    said = case.answer.keywords | (topic & case.response.keywords if case.response.code_blocks else frozenset())
    met = topic & said
    subject = 0.6 * ramp(share(topic, said), 0.0, 0.7) + 0.4 * saturate(len(met), 3) if topic else 0.6
    refusals = REFUSAL.found(case.response[:300])
    score = subject * (0.25 + 0.75 * saturate(case.substance, 12)) * (0.35 if refusals else 1.0)
    return score, f"takes up {sorted(met)[:5]}; leaves out {sorted(topic - said)[:5]}; refusals {list(refusals)}"
