"""The response conveys the passage sentence that best fits the question, or admits that none fits."""

from judgec.kit import Case, Phrases, Verdict, ramp, saturate, share

DECLINES = Phrases(
    "do not say", "does not say", "don't say", "doesn't say", "do not mention", "does not mention", "don't mention",
    "do not specify", "does not specify", "do not provide", "does not provide", "do not contain", "do not give",
    "do not state", "do not answer", "no information", "not stated", "not mentioned", "not specified", "cannot answer")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    asked = case.prompt.keywords
    if not asked or case.context.is_blank or not case.response.is_english:
        return None
    evidence = case.context.core.sentences
    if not evidence:
        return None
    # The question's names give its subject; its other words give what is asked about it.
    named = {w for w in asked if not w.isalpha() or any(n.startswith(w) for n in case.prompt.names)}
    focus = (asked - named) or asked
    fit = [0.6 * share(focus, s.keywords) + 0.4 * share(asked, s.keywords) for s in evidence]
    top = max(fit)
    best = (0.0, "conveys nothing that bears on the question")
    for sentence, fitness in zip(evidence, fit):
        facts = sentence.specifics - asked
        if top and fitness >= 0.8 * top:
            said = facts & case.answer.keywords
            told = 0.5 * share(facts, said) + 0.5 * saturate(len(said), 0.5)
            if not facts:
                told = share(asked, case.response.core.keywords)
            best = max(best, (told * (0.25 + 0.75 * ramp(fitness, 0.2, 0.7)), f"conveys {sentence[:100]!r}"))
    declined = DECLINES.found(case.response.core)
    if declined:
        best = max(best, (0.25 + 0.75 * ramp(top, 0.9, 0.3), f"says {declined[0]!r}; best passage fit {top:.2f}"))
    return best
