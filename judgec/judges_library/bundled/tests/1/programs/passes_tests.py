"""The row's tests run to their end after the response's code."""

from judgec.kit import Case, Verdict, cannot_tell
from judgec.kit.execution import python_code, run_tests


def judge(case: Case) -> Verdict:
    if not case.tests.strip():
        return cannot_tell("the row has no tests")
    code = python_code(case.response, case.prompt)
    if not code.strip():
        return 0.0, "the response holds no Python"
    run = run_tests(code, case.tests)
    return cannot_tell(run.reason) if run.passed is None else (float(run.passed), run.reason)
