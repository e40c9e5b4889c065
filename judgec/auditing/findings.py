"""What an audit reports."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Finding:
    """`line` counts from 1. `column` counts from 1, and is 0 for a finding about a whole file."""

    code: str
    severity: Severity
    file: str
    line: int
    message: str
    remedy: str
    column: int = 0
    end_column: int = 0


class Check(NamedTuple):
    """A kind of fault, under a code that never changes meaning."""

    code: str
    severity: Severity
    title: str
    why: str
    remedy: str

    def finding(self, file: str, message: str, line: int = 1) -> Finding:
        return Finding(self.code, self.severity, file, line, message, self.remedy)
