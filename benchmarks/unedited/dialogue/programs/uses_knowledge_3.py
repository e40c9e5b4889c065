"""The fact's details appear together as they do in the context, worked into the speaker's own words."""

from judgec.kit import Case, Verdict, ramp, saturate, share

WINDOW = 4


def pairs(stems):
    return {
        tuple(sorted((first, second)))
        for index, first in enumerate(stems)
        for second in stems[index + 1:index + 1 + WINDOW]
        if first != second
    }


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    if not case.context.words:
        return None
    answer, fact, known = case.answer, case.context, case.prompt.keywords
    links = sorted(p for p in pairs(answer.stems) & pairs(fact.stems) if not set(p) <= known)
    details = (answer.specifics & fact.keywords) - known
    linked = {word for pair in links for word in pair}
    used = saturate(0.4 * len(details) + 0.6 * len(linked), 1.8)
    copied = share(case.response.ngrams(4), fact.ngrams(4))
    score = used * (0.7 + 0.3 * ramp(copied, 1.0, 0.4)) * (1 - case.response.repetition)
    return score, f"linked details: {[' + '.join(p) for p in links[:4]]}; {copied:.0%} copied verbatim"
