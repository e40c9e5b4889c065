"""Counts how many times the source was halved in characters, so that joining words together gains nothing."""

import math

from judgec.kit import Case, Verdict, ramp


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank:
        return None
    used = len("".join(case.response.split()))
    original = len("".join(case.source.split()))
    halvings = math.log2(original / used)
    score = 1 - math.exp(-0.7 * max(0.0, halvings))
    # Trimming a few characters is not yet "much shorter".
    return score * ramp(halvings, 0.0, 0.7), f"{used} characters against {original}: {original / used:.1f} times shorter"
