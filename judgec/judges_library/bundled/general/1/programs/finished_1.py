"""The discussion of the subject itself reaches a full stop; unrelated text after it is no evidence of an ending."""

import re

from judgec.kit import Case, Verdict, ramp

RESTART = re.compile(r"[a-z,:] (?:This|It|There|Therefore|However)\b")
EMPTY_ITEM = re.compile(r"^[ \t]*\d+[.)][^\w\n]*$", re.M)


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.lines:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    if text.is_cut_off or any(not block.closed for block in text.code_blocks) or (text.bullets and EMPTY_ITEM.search(text.prose)):
        return 0.05, f"breaks off near {text.rstrip()[-40:]!r}"
    sentences = [s for s in text.core.sentences if s.words]
    if text.is_json or text.lines[-1].startswith("```") or not sentences:
        return (0.9 if text.words else 0.0), "ends on a closed block"
    topic, end = set(case.prompt.specifics), 0
    for at, s in enumerate(sentences):
        if not at or s.specifics & topic:
            topic |= s.specifics
            end = at
    stop, tail = sentences[end], sentences[end + 1:]
    closed = 1.0
    if stop[-1].isalnum():
        closed = 0.15 + 0.7 * ramp(stop.word_count, 9, 3)
    if any(s.endswith(",") and s.word_count != 2 for s in sentences[end:]) or RESTART.search(stop):
        closed = 0.15
    if any(s.endswith(":") for s in sentences[end:]) and not (text.bullets or text.code_blocks or text.table_count):
        closed = 0.15
    stray = sum(s.word_count for s in tail) / max(1, text.core.word_count)
    return closed * (0.5 + 0.5 * ramp(stray, 0.6, 0.0)), f"the subject ends at {stop[-50:]!r}, with {len(tail)} sentences after it"
