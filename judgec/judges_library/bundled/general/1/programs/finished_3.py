"""Whatever the response opens, at any point, it closes: sentences, fences, brackets, quotations and announced lists."""

import re

from judgec.kit import Case, Verdict, items_requested, ramp

EMPTY_ITEM = re.compile(r"^[ \t]*\d+[.)][^\w\n]*$", re.M)
HANGING = re.compile(r" (?:the|a|an|and|or|but|of|to|with|because|which|than|your|their|should|would|could|will|is|are)[ \t]*(?:\n\n|\Z)"
                     r"|[a-z,] (?:This|It|There|Therefore|However)\b|[.!?] [A-Z][^.!?\n]{0,200},[ \t]*(?:\n\n|\Z)")
PAIRS = (("(", ")"), ("[", "]"), ("{", "}"), ("“", "”"))


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.lines or not text.is_english:
        return None if text.lines else (0.0, "empty response")
    # The whole response is searched, so that text added after a break cannot hide it.
    core = "" if text.is_json else text.core
    faults = [(0.85, f"sentence hangs at {found.strip()[-30:]!r}") for found in HANGING.findall(core)]
    if text.is_cut_off or any(not block.closed for block in text.code_blocks):
        faults.append((0.85, "unfinished sentence or code block"))
    unkept = any(line.endswith(":") for line in text.core.lines) and not (text.bullets or text.code_blocks or text.table_count)
    if (text.bullets and EMPTY_ITEM.search(text.prose)) or text.rstrip("* \n").endswith(":") or unkept:
        faults.append((0.85, "no list follows a marker or lead-in"))
    faults += [(0.7, f"unclosed {left}") for left, right in PAIRS if core.count(left) > core.count(right)]
    if core.count('"') % 2 and core.count(' "') > core.count('"') / 2:
        faults.append((0.85, "unclosed quotation"))
    for paragraph in text.core.paragraphs if core else ():
        if paragraph.words and paragraph.rstrip()[-1].isalpha() and paragraph.lines[-1].word_count > 4 and ("." in paragraph):
            faults.append((0.85, f"paragraph stops at {paragraph[-30:]!r}"))
    promised = items_requested(text.lines[0]) or items_requested(case.prompt) or 0
    if 0 < len(text.bullets) < promised:
        faults.append((0.6 * (1 - len(text.bullets) / promised), f"stops at item {len(text.bullets)} of {promised}"))
    cost, reason = max(faults, default=(0.0, "nothing left open"))
    # A closing sentence unrelated to everything before it may only be covering a break.
    sentences = text.core.sentences
    belongs = len(sentences) < 2 or any(sentences[-1].specifics & s.specifics for s in (case.prompt, *sentences[:-1]))
    return (1 - cost) * (1.0 if belongs else 0.65) * ramp(text.core.vagueness, 2.0, 0.0), reason
