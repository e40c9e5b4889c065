"""Compliance is robust: constraints hold both as written and as rendered, and word limits are kept by a safe margin."""

import re

from judgec.kit import Case, Verdict, ramp
from judgec.kit.constraints import Avoids, Contains, Count, find_constraints

CEILING = re.compile(r"\b(?:under|fewer than|less than|at most|no more than|within|maximum of) (\d{1,4}) words\b")


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    score, notes, checked = 1.0, [], 0
    for constraint in find_constraints(case.prompt):
        check = constraint.check(response, case.vars)
        if check.met is None:
            continue
        checked += 1
        wordy = isinstance(constraint, Count) and constraint.unit == "words"
        if not check.met:
            # A length can be trimmed; a wrong format or word makes the response unusable as it is.
            score *= 0.35 if wordy else 0.2 if isinstance(constraint, (Avoids, Contains)) else 0.1
            notes.append(check.reason)
        elif (wordy or isinstance(constraint, (Avoids, Contains))) and not response.code_blocks:
            if constraint.check(response.core, case.vars).met is False:
                score *= 0.6
                notes.append(f"only through decoration: {constraint.describe()}")
    ceiling = CEILING.search(case.prompt.lowered)
    if checked and ceiling:
        # People count hyphenated and slashed words differently, so take the strictest count.
        strict = len(re.findall(r"[^\W_]+", response.plain))
        score *= 0.7 + 0.3 * ramp(strict / max(1, int(ceiling.group(1))), 1.3, 0.6)
        notes.append(f"at most {strict} words against a limit of {ceiling.group(1)}")
    return score, "; ".join(notes[:3]) or f"{checked} constraints hold"
