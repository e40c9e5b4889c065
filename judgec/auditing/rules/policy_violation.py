from collections.abc import Iterator

from judgec.auditing.findings import Check, Finding
from judgec.auditing.rules.base import Rule, program
from judgec.runtime.policy import check


class PolicyViolation(Rule):
    CHECK = Check(
        "S101",
        "error",
        "policy violation",
        "The sandbox runs only listed syntax, modules, builtins and attributes. It refuses a program that uses "
        "anything else, so that program fails on every row.",
        "Use the kit and the allowed modules; `judgec kit` lists them.",
    )
    VALID = (
        program("return float(bool(re.search('a', case.response)))", top="import re"),
        program("counts = {'a': 0}", "counts['a'] += 1", "total: int = _one()", "return total", top="_one = lambda: 1"),
        program("return 1.0, '{} words'.format(case.response.word_count)"),
        program("input = case.response", "return float(bool(input))"),
    )
    INVALID = (
        program("return float(case.response in os.environ)", top="import os"),
        program("return float(open(case.response).read())"),
        program("return case.response.__class__"),
        program("return '{0.__class__}'.format(case.response)"),
        program("case.response = ''", "return 0"),
    )

    def findings(self) -> Iterator[Finding]:
        code, severity, file = self.CHECK.code, self.CHECK.severity, self.source.file
        for line, column, end_column, message, remedy in check(self.source.text, file).violations:
            yield Finding(code, severity, file, line, message, remedy, column + 1, end_column + 1)
