"""Counts word sequences that English grammar rules out; added text cannot hide or dilute them."""

import re

from judgec.kit import Case, Verdict, ramp

ERRORS = tuple(re.compile(pattern) for pattern in (
    r"\b(?!had\b|that\b)([a-z]+) \1\b",
    r"\b(?:the|an|a) (?:the|an|a|of|is|are|was|were|and|to)\b(?!-)",
    r"\b(?:of|at|from|with) (?:of|at|with|is|are|was|were)\b(?!-)",
    r"\b(?:have|has|had|will|would|could|should|must|did) (?!\w*thing|bring|ongoing)[a-z]{3,}ing\b",
    r"\b(?:plans?|planning|wants?|able|going|needs?|decided) to (?!bring)[a-z]{3,}ing\b",
    r"\b(?:would|could|should|must|will|did) (?:is|are|was|were|has|[a-z]{2,}[^e\W]ed)\b",
    r"\b(?:he|she) (?:are|have|do|don't)\b|\b(?:they|we) (?:is|was|has|does)\b",
    r"^(?:the|its|their|these) [a-z]+(?:ers|ors|ents|ies|ists) (?:is|was|has)\b",
))
DANGLING = re.compile(r"\b(?:the|a|an|and|because|whose|its|their)[.!?]?$")
SPLICE = re.compile(r"\b[a-z]+ ([A-Z][a-z]+)\b(?! [A-Z])")


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.source
    if not text.is_english:
        return None
    sentences = [s for s in dict.fromkeys(text.sentences) if s.words and not s.endswith(":")]
    if not sentences:
        return 0.0, "no sentences"
    found = [match.group() for s in sentences for pattern in ERRORS for match in pattern.finditer(s.lowered)]
    faults = [fault for fault in found if fault not in source.lowered]
    for s in sentences:
        # A stray capital marks a new sentence begun before the last was finished.
        spliced = any(word not in source and word.lower() not in source.keywords for word in SPLICE.findall(s))
        if spliced or DANGLING.search(s) or not s.rstrip("\"'”’) ").endswith((".", "!", "?")):
            faults.append(f"unfinished: {s[:60]}")
    glue = min(ramp(1 - len(s.stems) / s.word_count, -0.3, 0.4) * ramp(s.word_count, 0, 7) for s in sentences)
    substance = ramp(len(text.specifics & (source.keywords or case.answer.specifics)), 0, 4)
    return 0.4 ** len(faults) * (0.45 + 0.55 * glue) * substance, f"grammar faults: {faults[:5]}"
