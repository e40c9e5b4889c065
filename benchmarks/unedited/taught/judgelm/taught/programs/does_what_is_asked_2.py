"""The response has the form that the prompt asks for (verse, code, table, list, letter or an answer), on its subject."""

import re
from judgec.kit import Case, Verdict, cannot_tell, items_requested, ramp, saturate, share, why_not_english

MAKE = r"\b(?:write|create|compose|generate|draft|make|give|implement)\b(?: [\w+#'-]+){0,4} "
VERSE, LETTER = re.compile(MAKE + r"(?:haiku|poem|limerick|sonnet|song)\b"), re.compile(MAKE + r"(?:e-?mail|letter)\b")
CODE = re.compile(MAKE + r"(?:function|code|sql query|regex|(?:python|java|bash|javascript) (?:script|program|class))\b")
TABLE, LIST = re.compile(r"\b(?:in|as|into|create|make) a (?:markdown )?table\b"), re.compile(r"^list\b|\b(?:a|numbered|bulleted) list\b|\bbullet points\b")
SYNTAX = re.compile(r"\bdef \w+\(|[{};]\s*$|\w\(.*\)|\bSELECT\b|\w = ", re.M)
GREETING = re.compile(r"^\W*(?:dear|hi|hello|subject|regards|best|sincerely|yours)\b", re.M)

def judge(case: Case) -> Verdict:
    text, ask = case.response, case.prompt.lowered
    if text.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank or why_not_english(case.prompt, "prompt"):
        return cannot_tell("the prompt is missing or not in English")
    forms, count = {}, items_requested(case.prompt)
    items = len(frozenset(text.bullets)) or (len(text.lines) if len(text.lines) > 2 else 0)
    if VERSE.search(ask):
        forms["verse"] = ramp(len(text.lines), 1, 3) * ramp(text.word_count / max(1, len(text.lines)), 28, 12) * (ramp(text.word_count, 80, 25) if "a haiku" in ask else 1)
    if LETTER.search(ask):
        forms["letter"] = ramp(len(GREETING.findall(text.lowered)), 0, 2)
    if CODE.search(ask):
        forms["code"] = ramp(len(SYNTAX.findall(text)) + any(b.code.strip() for b in text.code_blocks), 0, 2)
    if TABLE.search(ask) and "code" not in forms:
        forms["table"] = 1.0 if text.table_count or "<table" in text.lowered else 0.0
    if (count or LIST.search(ask)) and not forms:
        forms["list"] = (min(items, count) / max(items, count) if count else ramp(items, 0, 3)) if items else 0.3 if LIST.search(ask) else 0.7
    if not forms:
        forms["answer"] = 1.0 if "questions" in ask else ramp(len(text.questions) / max(1, len(text.sentences)), 0.7, 0.1)
    said = text.keywords if "code" in forms or "table" in forms else case.answer.keywords
    topical = ramp(share(case.prompt.specifics, said), 0, 0.7) if case.prompt.specifics else 0.7
    score = (0.15 + 0.85 * min(forms.values())) * (0.25 + 0.75 * topical) * (0.5 + 0.5 * saturate(case.substance, 12))
    return score, f"forms met: { {k: round(v, 2) for k, v in forms.items()} }; on subject: {sorted(case.prompt.specifics & said)[:6]}"
