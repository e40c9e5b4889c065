"""The factual clause aligns, in order and character by character, with the context, above all at its end."""

import re
from difflib import SequenceMatcher

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, why_not_english

SPACED = re.compile(r" ?['’] ?(?=(?:s|t|m|d|re|ve|ll)\b)")
BREAK = re.compile(r"(?<=[.!?;])\s+|\sbut\s")
FRAME = re.compile(r"^.*?\bi(?:'m|'ve| am| do)? (?:know|think|believe|heard|sure)\b(?: that\b)?")
PERSONAL = re.compile(r"^\W*(?:(?:yes|no|yeah|oh|well)\W+)*(?:i|my|we|never|that's)\b|\bme\b")


def judge(case: Case) -> Verdict:
    if not case.context:
        return cannot_tell("the row has no context")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    source = Text(case.context.lowered.replace("-", " "))
    whole = Text(SPACED.sub("'", case.response.core.lowered).replace("-", " "))
    rated = []
    for part in BREAK.split(whole)[:12]:
        clause = Text(FRAME.sub("", part))
        if PERSONAL.search(clause) or clause.strip().endswith("?") or len(clause.specifics) < 2:
            continue
        target = " ".join(term for s in source.sentences if s.keywords & clause.keywords for term in s.stems)[:600]
        claim = " ".join(clause.stems)[:200]
        matches = SequenceMatcher(None, claim, target, autojunk=False).get_matching_blocks()
        blocks = [(start, size) for start, _, size in matches if size >= 4]
        aligned = sum(size for _, size in blocks) / max(1, len(claim))
        tail = len(claim) - max((start + size for start, size in blocks), default=0)
        longest = max((size for _, size in blocks), default=0)
        value = 0.5 * ramp(aligned, 0.2, 0.95) + 0.25 * ramp(tail, 12, 1) + 0.25 * saturate(longest, 10)
        rated.append((value, len(claim), clause.strip()))
    if not rated:
        return (0.6 if whole.specifics & source.keywords else 0.3), "no full factual clause"
    mean = sum(value * size for value, size, _ in rated) / max(1, sum(size for _, size, _ in rated))
    return mean, f"least aligned: {min(rated)[2][:90]!r}"
