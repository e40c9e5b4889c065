"""Scores how much finished content stands against loose ends, found by pairing what is opened and what is closed."""

import re

from judgec.kit import Case, Text, Verdict, items_requested, ramp

EMPTY_ITEM = re.compile(r"^\d{1,3}[.)][^\w\n]*$", re.M)
LABEL = re.compile(r"(?m)^\s*\w{1,2}\)|[:;]-?[()]")
RUN_IN = re.compile(r"\b[a-z]+ (?:This|These|There|It|Therefore|However|Moreover),? [a-z]")
HANGING = re.compile(r"\b(?:the|an?|and|or|of|to|your|their|because|than)[^\w.!?:,\"')]*$")


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    if response.is_json:
        return 1.0, "complete JSON"
    prose = LABEL.sub("", response.prose)
    rows = [line.count("|") for line in Text(response.prose).lines if line.startswith("|")]
    promised = items_requested(case.prompt) or 0
    unfinished = [p for p in response.core.paragraphs if p.word_count >= 5 and not response.code_blocks and (HANGING.search(p[-30:]) or (len(p.lines) == 1 and len(p.sentences) > 1 and p[-1].isalnum()))]
    loose = {
        "code fence": 1.0 * any(not block.closed for block in response.code_blocks),
        "sentence": 0.8 * bool(response.is_cut_off or unfinished or RUN_IN.search(response.core)),
        "list item": 0.7 * bool(response.bullets and EMPTY_ITEM.search(response.prose)),
        "introduction": 0.7 * response.lines[-1].endswith(":"),
        "bracket": 0.4 * (prose.count("(") > prose.count(")")),
        "quotation": 0.25 * (prose.count("“") > prose.count("”") or prose.count('"') % 2),
        "bold span": 0.25 * (prose.count("**") % 2),
        "table row": 0.6 * bool(rows and rows[-1] < rows[0]),
        "promised list": 0.5 * ramp(len(response.bullets), promised, 0) if 0 < len(response.bullets) < promised else 0.0,
    }
    # A prose answer that never closes a sentence gives less evidence of having finished.
    closed = response.code_blocks or response.bullets or any(mark in response.core for mark in ".!?。")
    score = 1.0 if closed else 0.5 + 0.45 * ramp(response.word_count, 20, 2)
    for weight in loose.values():
        score *= 1 - weight
    names = [name for name, weight in loose.items() if weight]
    return score, f"left open: {names}" if names else "everything opened is closed"
