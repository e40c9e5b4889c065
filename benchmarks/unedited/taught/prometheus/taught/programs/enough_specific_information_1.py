"""The answer holds much substance beyond the prompt's own words, and little of it is vague."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, share, why_not_english


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    answer = case.answer
    borrowed = share(answer.specifics, case.prompt.keywords)
    vagueness = max(answer.vagueness, case.response.core.vagueness)
    amount = case.substance * (1 - borrowed) * (0.4 + 0.6 * ramp(vagueness, 0.5, 0.1))
    new = sorted(answer.specifics - case.prompt.keywords)
    return saturate(amount, 30), f"{len(new)} new specific terms, such as {new[:5]}; vagueness {vagueness:.2f}"
