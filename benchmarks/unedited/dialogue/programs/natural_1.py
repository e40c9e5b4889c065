"""Adds up things people do not do in speech: officialese, long words and sentences, stutters, garbled pairs and layout."""

import re

from judgec.kit import Case, Phrases, Verdict, ramp

STIFF = Phrases("furthermore", "moreover", "consequently", "additionally", "in conclusion", "regarding", "hereby", "thus",
                "is defined as", "be advised", "in due course", "your request", "associated with", "numerous", "as an ai",
                "language model", "it is important to", "it is worth noting", "in order to", "prior to", "utilize", "assist you")
GARBLED = re.compile(r"\b(?:the|an|my|your) (?:the|a|an|of|is|are|and|to|i|you|yes)\b|\b(?:very|a) (?:the|is|are)\b")
DOUBLES = frozenset(("ha", "no", "very", "so", "really", "yeah", "bye", "that", "had"))


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "blank response"
    if not text.is_english:
        return None
    words = text.words
    faults = [(0.8, phrase) for phrase in STIFF.found(text)]
    faults += [(1.0, pair) for pair in GARBLED.findall(text.lowered)]
    faults += [(0.7, f"{a} {b}") for a, b in zip(words, words[1:]) if a == b and a not in DOUBLES]
    faults += [(0.25 * ramp(len(w), 7, 13), w) for w in words if len(w) > 7 and w not in case.prompt.vocabulary]
    faults += [(ramp(s.word_count, 14, 50), s[:40]) for s in text.sentences if s.word_count > 14]
    faults.append((0.5 * max(0, len(words) - 2 - len(text.ngrams(3))), "repeated phrases"))
    faults.append((1.5 * ramp(len(words), 25, 150), "a monologue"))
    faults.append((float(bool(text.headings or text.bullets or text.code_blocks or text.table_count)), "document layout"))
    worst = [quote for cost, quote in sorted(faults, reverse=True)[:4] if cost]
    return 0.55 ** sum(cost for cost, _ in faults), f"unlike speech: {worst}"
