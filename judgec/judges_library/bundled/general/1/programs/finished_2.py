"""Every passage reads as finished or gets what it promises, and the close belongs to the rest of the response."""

import re

from judgec.kit import Case, Text, Verdict, ramp

OPEN_WORDS = frozenset("the a an and or but of to with because which if is are than your their should would could will".split())
EMPTY_ITEM = re.compile(r"^[ \t]*\d+[.)][^\w\n]*$", re.M)
SPLICE = re.compile(r"[a-z,] (?:This|It|There|Therefore|However)\b")


def finish(line: Text, label: bool, listed: bool) -> float:
    if SPLICE.search(line) or line.count(' "') > line.count('"') / 2 or line.count("“") > line.count("”"):
        return 0.1
    if (line.endswith(",") and len(line.sentences) > 1) or (line.endswith(":") and not listed):
        return 0.1
    if not line[-1].isalnum():
        return 1.0
    if line.word_count > 2 and line.split()[-1] in OPEN_WORDS:
        return 0.05
    return 0.1 if len(line.sentences) > 1 else 0.15 + 0.75 * ramp(line.word_count, 16 if label else 12, 3)


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.lines or not text.is_english:
        return None if text.lines else (0.0, "empty response")
    labels, listed = {item.core.words for item in text.bullets}, bool(text.bullets or text.code_blocks or text.table_count)
    ends = [] if text.is_json else [p.lines[-1] for p in text.core.paragraphs if p.words]
    marks = [(finish(line, line.words in labels, listed), line[-50:]) for line in ends]
    marks += [(0.05, block.code[-50:]) for block in text.code_blocks if not block.closed]
    marks += [(0.05, item) for item in EMPTY_ITEM.findall(text.prose) if text.bullets]
    if text.is_cut_off or text.rstrip().endswith((":", ",")):
        marks.append((0.1, text.rstrip()[-50:]))
    worst, quote = min(marks, default=(1.0, text.rstrip()[-50:]))
    # A closing sentence unrelated to everything before it may only be covering a break.
    sentences = text.core.sentences
    belongs = len(sentences) < 2 or any(sentences[-1].specifics & s.specifics for s in (case.prompt, *sentences[:-1]))
    return worst * (1.0 if belongs else 0.65), f"least finished ending: {quote!r}"
