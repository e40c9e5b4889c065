"""Programs for the criteria about tool calls."""

import re

from judgec.compiler.action_grammar import parse_actions

_ONE = """from judgec.kit import Case, Verdict
from judgec.kit.actions import {names}

RULE = {rules}


def judge(case: Case) -> Verdict:
    return RULE.check(case)
"""
_SEVERAL = """from judgec.kit import Case, Verdict
from judgec.kit.actions import {names}

RULES = (
    {rules},
)


def judge(case: Case) -> Verdict:
    verdicts = [rule.check(case) for rule in RULES]
    unmet = [verdict for verdict in verdicts if verdict != 1.0]
    return min(unmet, key=lambda verdict: verdict[0] is None, default=1.0)
"""


def action_program(criterion: str) -> str | None:
    """A program without its docstring, or None unless all of the criterion is understood."""
    rules = parse_actions(criterion)
    if not rules:
        return None
    source = ",\n    ".join(map(repr, rules))
    names = {type(rule).__name__ for rule in rules} | set(re.findall(r"\bTools(?=\()", source))
    return (_ONE if len(rules) == 1 else _SEVERAL).format(names=", ".join(sorted(names)), rules=source)
