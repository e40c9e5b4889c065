"""Every sum that the response writes out holds."""

from judgec.kit import Case, Verdict, cannot_tell, equations, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    wrong = [equation.text for equation in equations(case.response.prose) if not equation.holds]
    return (0.0, f"wrong: {wrong[:3]}") if wrong else 1.0
