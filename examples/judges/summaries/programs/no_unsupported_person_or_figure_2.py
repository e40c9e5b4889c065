"""Whoever is said to speak or act is in the notes, and every quantity matches one there in value and unit."""

import math
import re

from judgec.kit import STOPWORDS, Case, Verdict, stem

TOKEN = re.compile(r"[^\W\d_]+")
ROLES = (
    re.compile(r"\b([A-Z][a-z]+) (?:also |then )?(?:will|would|said|says|told|gave|took|led|owns|is to|[a-z]{3,}ed)\b"),
    re.compile(r"\b(?:by|with|to|from|and|per|asked|told|Mr\.?|Ms\.?|Mrs\.?|Dr\.?) ([A-Z][a-z]+)\b"),
    re.compile(r"\b([A-Z][a-z]+)(?:['’]s\b| (?:and|from) [A-Z])"),
)
COMMON = frozenset(stem(word) for word in (
    "team everyone nobody attendees participants members staff management leadership board group work "
    "meeting decisions discussion topics items actions steps issues plans updates today others people "
    "concerns questions progress summary notes points next key budget launch approval let").split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank or not case.response.is_english:
        return None
    notes, text = case.source, case.response.plain
    known = {stem(word) for word in TOKEN.findall(notes.lowered)} | COMMON
    actors = {name.lower() for pattern in ROLES for name in pattern.findall(text)}
    faults = sorted(a for a in actors if a not in STOPWORDS and stem(a) not in known)
    for value, unit in sorted({(q.value, q.unit) for s in text.sentences for q in s.quantities}):
        units = {q.unit for q in notes.quantities if math.isclose(q.value, value, rel_tol=0.005 if unit else 1e-9)}
        if units:
            supported = not unit or unit in units or "" in units
        else:
            supported = value in notes.numbers or any(
                value in {q.value for q in s.quantities} and s.numbers and s.numbers <= notes.numbers for s in text.sentences)
        if not supported:
            faults.append(f"{value:g} {unit}".strip())
    return 0.45 ** len(faults), f"not in the notes: {faults[:6]}" if faults else "all people and quantities are in the notes"
