"""Counts grammar slips, fragments and sentences that break off, even when other text is tacked on after the break."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, share, stem

SLIPS = tuple(re.compile(pattern) for pattern in (
    r"\b(?!had\b|that\b)([a-z]+) \1\b(?!-)|\b(?:the|an) (?:the|a|an|of|and|is|are|was|were|to|with|for)\b(?!-)",
    r"\b(?:with|for|of|at|from|to) (?:of|at|to)\b(?!-| least| most)|\b(?:the|an|and|but|because|although) ?[.!?]$|,,",
    r"\b(?:he|she) (?:are|have|do|don't)\b|\b(?:they|we) (?:is|was|has|does|doesn't)\b",
    r"\b(?:has|have|had) (?:is|are|was|were|went|took|gave|came|[a-z]{3,}ing (?:the|a|an))\b",
    r"\b(?:will|would|could|should|must|did) (?:is|are|was|were|has|went|[a-z]{2,}[a-df-z]ed)\b",
    r"^(?:the|a|this) (?!people|police|staff|children|men|women)[a-z]+[a-rt-z] (?:are|were|have)\b"))
ENDING, CAPITAL = re.compile(r"[.!?]\W*$"), re.compile(r"(?<=[a-z0-9] )[A-Z][a-z]+(?=,? [a-z])")


def breaks_off(sentence, source):
    """It has no ending, or a capital that is no name from the source starts a new statement inside it."""
    for match in CAPITAL.finditer(sentence):
        rest = re.findall(r"[a-z]+", sentence[match.start():].lower())
        unrelated = len(rest) >= 5 and share({stem(w) for w in rest if w not in STOPWORDS}, source.keywords) < 0.25
        if f" {match.group()} " not in source and match.group().lower() not in source.names and unrelated:
            return True
    return not ENDING.search(sentence)


def judge(case: Case) -> Verdict:
    titles = {tuple(re.findall(r"\w+", heading.lower())) for heading in case.response.headings}
    sentences = [s for s in case.response.core.sentences if s.words and not s.endswith(":") and s.words not in titles]
    if case.response.is_blank or not sentences:
        return 0.0, "no sentences"
    if not case.response.is_english:
        return None
    faults = [(1.0, m.group()) for s in sentences for slip in SLIPS for m in slip.finditer(s.lowered.strip())]
    faults += [(0.25 * (5 - s.word_count), str(s)) for s in sentences if s.word_count < 5]
    faults += [(0.3, s[:40]) for s in sentences if s.strip()[0].islower()]
    faults += [(min(1.0, (s.word_count - 40) / 40), s[:40]) for s in sentences if s.word_count > 40]
    faults += [(1.4, f"breaks off: {s[:80]}") for s in sentences if breaks_off(s, case.source)]
    return 0.5 ** sum(cost for cost, _ in faults), f"slips: {[quote for _, quote in faults[:5]]}"
