"""A reader can count off the requested items: each slot holds one separate entry, and none is left over."""

import re

from judgec.kit import Case, Text, Verdict, items_requested, overlap

ENTRY = re.compile(r"^(?:[-*+•]|(?:#+ )?\**\d{1,3}[.)]\**)[ \t]+(.+)", re.M)
SERIES = re.compile(r"[,;]\s+(?:and |or )?|\s(?:and|or)\s")


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    wanted = items_requested(case.prompt)
    if not wanted:
        return 1.0, "no number of items is requested"
    entries = ENTRY.findall(response) or [line for line in response.lines if line.startswith("|")][2:]
    certainty = 1.0
    if not entries:
        # Boundaries in running prose are a guess, so the count is less sure.
        certainty = 0.85
        sentences = case.answer.sentences
        entries = sentences if len(sentences) == wanted or not sentences else SERIES.split(sentences[0].split(": ")[-1])
    filled, previous = 0.0, frozenset()
    for entry in entries[:wanted]:
        terms = Text(entry).keywords or Text(entry).vocabulary
        filled += 1 - overlap(terms, previous) ** 2 if terms else 0.0
        previous = terms
    missing, extra = wanted - filled, max(0, len(entries) - wanted)
    score = certainty * 0.6 ** missing * 0.5 ** extra * (filled > 0)
    return score, f"{filled:.1f} of {wanted} slots filled, {extra} entries left over"
