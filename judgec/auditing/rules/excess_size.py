from collections.abc import Iterator

from judgec.auditing.findings import Check, Finding
from judgec.auditing.rules.base import Rule, program

MAX_LINES = 100
_MAX_CHARS = 120 * MAX_LINES


class ExcessSize(Rule):
    CHECK = Check(
        "S108",
        "warning",
        "too long to audit",
        f"Nobody reads a program of more than {MAX_LINES} lines of code, and voting cannot weigh its parts.",
        "Split it into programs that each measure one thing, and let the kit analyse the text.",
    )
    VALID = (
        program("return float(bool(case.response))"),
        program(*["# a comment", ""] * MAX_LINES, "return float(bool(case.response))"),
    )
    INVALID = (
        program(*["total = len(case.response)"] * MAX_LINES, "return total"),
        program(f"return float(case.response in {['word'] * 2000})"),
    )

    def findings(self) -> Iterator[Finding]:
        code = [line for line in map(str.strip, self.source.text.split("\n")) if line and not line.startswith("#")]
        size = sum(map(len, code))
        if len(code) > MAX_LINES or size > _MAX_CHARS:
            yield self.CHECK.finding(self.source.file, f"It has {len(code)} lines of code ({size:,} characters).")
