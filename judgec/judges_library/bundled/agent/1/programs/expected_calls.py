"""If the row expects calls, each is made, and no other call changes anything."""

from judgec.kit import Case, Verdict, not_applicable
from judgec.kit.actions import MatchesExpected

RULE = MatchesExpected(how="but for reads")


def judge(case: Case) -> Verdict:
    if case.has_messages and case.expected_calls is None:
        return not_applicable("the row has no expected_calls")
    return RULE.check(case)
