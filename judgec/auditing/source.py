"""Running the source rules on one program."""

import ast
import warnings

import libcst as cst

from judgec.auditing.findings import Finding
from judgec.auditing.rules import RULES
from judgec.auditing.rules.base import Source
from judgec.auditing.rules.policy_violation import PolicyViolation
from judgec.runtime.policy import MAX_SOURCE_CHARS


def syntax_tree(text: str) -> ast.Module | None:
    """None for source that Python cannot parse, or that is over the size limit."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text) if len(text) <= MAX_SOURCE_CHARS else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def audit_source(file: str, text: str) -> list[Finding]:
    source = Source(file, text)
    findings: list[Finding] = []
    try:
        for rule in RULES if syntax_tree(text) else (PolicyViolation,):
            findings += rule(source).findings()
    except (cst.ParserSyntaxError, RecursionError):
        findings.append(PolicyViolation.CHECK.finding(file, "The program is nested too deeply to audit."))
    return sorted(set(findings), key=lambda finding: (finding.line, finding.column, finding.code))
