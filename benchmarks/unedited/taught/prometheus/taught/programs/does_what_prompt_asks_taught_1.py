"""The answer takes on the task in earnest: on its subject and constructive, not dismissive, evasive or a tale of failure."""

import re
from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, saturate, share, why_not_english

DISMISSIVE = Phrases("i can't help", "i cannot help", "i don't know", "i have no idea", "i don't care", "i guess", "i suppose", "who cares", "whatever", "anyway", "no need to", "no point", "waste of time", "bother", "bothering", "not that important", "not important", "doesn't matter", "doesn't really", "not really", "don't really", "big deal", "deal with it", "get over", "figure it out", "google it", "after all", "you should just", "you can just", "could just", "can just", "just do", "just go", "just use", "just try", "just pick", "good luck with", "or something", "stuff", "obviously", "honestly", "not my", "without worrying", "not necessary")
UNSURE = Phrases("maybe", "probably", "i think", "not sure", "can't remember", "don't remember", "hard to say", "some say", "kind of", "sort of", "somehow", "absolutely certain", "without a doubt", "definitely")
FAILING = Phrases("fails to", "ignore", "ignores", "disregard", "disregards", "disregarding", "lacks", "struggles", "ineffective", "irrelevant", "random", "randomly", "regardless", "merely", "seldom", "doesn't", "does not", "won't", "might not", "may not", "unable to")
CONSTRUCTIVE = Phrases("for example", "for instance", "such as", "ensure", "ensures", "ensuring", "consider", "recommend", "helps", "allows", "i understand", "sorry to hear", "glad to", "happy to", "let's", "please", "let me know", "support", "specific", "tailor", "together", "feedback")
CLARIFY = re.compile(r"\b(?:could|can|would) you (?:please |kindly )?(?:provide|tell|share|clarify|specify|elaborate|describe|give)|\bif you could (?:provide|share|tell)|\bmore (?:details|information|context)\b|\b(?:are|do) you [^.?!]{5,120}\?")
GRADING = re.compile(r"\n\W*(?:Feedback|Score|Evaluation)\W{0,3}:\s+(?:Th(?:e|is) (?:response|answer)|\d)")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank:
        return cannot_tell("the row has no prompt")
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    leak = GRADING.search(case.response)
    body = case.response[:leak.start()] if leak else case.response
    topic = case.prompt.specifics or case.prompt.keywords
    said = case.response.keywords if case.response.code_blocks else case.answer.keywords
    subject = max(ramp(share(topic, said), 0.0, 0.35), ramp(len(topic & said), 0, 8)) if topic else 0.6
    own = [set(kind.found(body)) - set(kind.found(case.prompt)) for kind in (DISMISSIVE, UNSURE, FAILING)]
    faults = len(own[0]) + 0.6 * len(own[1]) + 0.45 * len(own[2])
    faults += 0.7 * case.response.core.lowered.lstrip("\"' ").startswith(("well,", "oh,", "look,", "yeah", "ugh"))
    faults += 0.2 * min(5, max(0, case.response.counts["just"] - 1))
    # Help counts only in sentences that carry content of their own.
    full = [s for s in case.answer.sentences[:120] if len(s.specifics - case.prompt.keywords) >= 3 and s.vagueness < 0.35]
    helps = {phrase for s in full for phrase in CONSTRUCTIVE.found(s)}
    asks = min(2, sum(bool(CLARIFY.search(s.lowered)) for s in case.answer.sentences[:120]))
    effort = 0.3 + 0.35 * saturate(case.substance, 25) + 0.35 * saturate(len(helps) + 1.5 * asks, 2.5)
    score = subject * effort * ramp(case.substance, -2, 10) * (1 - 0.85 * saturate(faults, 2.0))
    return score, f"takes up {sorted(topic & said)[:4]}; {asks} clarifying requests; dismissive or evasive: {sorted(own[0] | own[1] | own[2])[:5]}"
