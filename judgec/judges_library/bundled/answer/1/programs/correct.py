"""The answer that the response settles on equals one of the references, compared by type."""

from judgec.kit import Case, Verdict
from judgec.kit.answers import check_answer


def judge(case: Case) -> Verdict:
    return check_answer(case.response, case.references, case.prompt)
