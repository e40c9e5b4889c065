"""The response takes up the subject of the prompt and develops it, without padding, in the form that was asked for."""

import re
from judgec.kit import Case, Verdict, cannot_tell, items_requested, ramp, saturate, share, stem, why_not_english

TASK_WORDS = frozenset(stem(w) for w in "write give create explain describe list provide tell make generate please following using short brief name suggest compose help need want example haiku poem story email table numbered sentence paragraph".split())
QUESTION_TASKS = frozenset(("questions", "quiz", "interview", "survey", "riddle", "joke", "dialogue", "conversation", "ask", "asking", "rewrite", "translate", "email", "letter"))
MAKE = r"\b(?:write|create|compose|generate|draft|implement)\b(?: [\w+#'-]+){0,4} "
CODE, LINES = re.compile(MAKE + r"(?:function|code|sql query|(?:python|java|bash|javascript) (?:script|program|class))\b"), re.compile(MAKE + r"(?:haiku|poem|limerick|sonnet|song|e-?mail|letter)\b")
LIST, TABLE, SYNTAX = re.compile(r"^list\b|\b(?:a|numbered|bulleted) list of\b|\bbullet points\b"), re.compile(r"\b(?:in|as|into) a (?:markdown )?table\b"), re.compile(r"[{};]\s*$|\w\(.*\)|\bSELECT\b|\w = ", re.M)

def judge(case: Case) -> Verdict:
    text, ask = case.response, case.prompt.lowered
    if text.is_blank:
        return 0.0, "the response is blank"
    unreadable = "the row has no prompt" if case.prompt.is_blank else why_not_english(case.prompt, "prompt") or why_not_english(text)
    if unreadable:
        return cannot_tell(unreadable)
    subject = (case.prompt.specifics - TASK_WORDS) or case.prompt.specifics
    asking = frozenset() if QUESTION_TASKS & case.prompt.vocabulary else frozenset(case.answer.questions)
    # Only statements that are dense in specifics, or plainly on the subject, earn credit; the rest is padding.
    kept = [s for s in case.answer.sentences if s not in asking and (share(subject, s.specifics) >= 0.5 or (len(s.specifics) >= 0.28 * s.word_count and s.vagueness < 0.4))]
    said = {k for s in kept for k in s.specifics} | {k for b in text.code_blocks for w in re.findall(r"[a-z]{3,}", b.code.lower()) for k in (stem(w),)}
    padding, form = 1 - sum(s.word_count for s in kept) / max(1, sum(s.word_count for s in case.answer.sentences)) if case.answer else 0.0, 1.0
    if CODE.search(ask):
        form = 1.0 if SYNTAX.search(text) else 0.25
    elif TABLE.search(ask):
        form, said = (1.0, said | (text.specifics & subject)) if text.table_count else (0.4, said)
    elif LINES.search(ask):
        form = 1.0 if sum(line.word_count <= 14 for line in text.core.lines) >= 2 else 0.45
    elif LIST.search(ask) or items_requested(case.prompt):
        form = 1.0 if len(text.bullets) >= 2 or len(kept) >= 4 else 0.5 if "numbered" in ask or "bullet" in ask else 0.75
    roots = frozenset(k[:5] for k in said)
    covered = frozenset(k for k in subject if k[:5] in roots)
    topical = 0.6 * ramp(share(covered, subject), 0, 0.8) + 0.4 * saturate(len(covered), 1.5) if subject else 0.6
    developed = 0.3 + 0.7 * saturate(min(len(said - case.prompt.keywords), case.substance), 12)
    score = form * (0.15 + 0.85 * topical) * developed * (1 - 0.5 * min(1.0, max(0.0, padding))) * (1 - 0.7 * saturate(len(asking), 2))
    return score, f"form {form:.2f}; subject covered: {sorted(covered)[:6]}; missed: {sorted(subject - covered)[:6]}; {padding:.0%} padding; {len(asking)} questions back"
