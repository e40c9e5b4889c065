"""The response has no loops, broken-off sentences, leftover markup or tacked-on text, wherever they stand."""

import re
from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english

STRAY = re.compile(r"</?s>|<\|\w+\|>|\[/?INST\]|</(?:p|div|span|td)>|&(?:nbsp|amp|quot);|\ufffd|>>>|^[#* ]*(?:Human|Assistant|Instruction|Response)\**:|^#+ *(?:Instructions?|Output|Input)\b|Posted (?:by|on|in)\b|\d+ Comments|Click here|\b(?:grader|highest score)\b", re.M)
GARBLE = re.compile(r"\b(?!had|that)([a-z]{2,}) \1\b|,,|[a-z] ,|[!?]{3,}")
BROKEN = re.compile(r"^ *\d+[.)] *$|\b(?:the|and|of|a|or)[^\w.!?:\"')\n]*(?:\n\n|\Z)|\b[a-z]+,? (?:This|It|There|These) (?:is|are|was)\b", re.M)
OPEN_END = re.compile(r"[\w,][^\w.!?:;\"'\u201d)\]|]*$")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(text)
    if foreign:
        return cannot_tell(foreign)
    stray = [m for m in STRAY.findall(text.prose) if m.lower() not in case.prompt.lowered and not (m.startswith("</") and "html" in case.prompt.lowered)]
    stray += ["empty code block" for block in text.code_blocks if not block.code.strip()]
    garbled = [m.group(0) for m in GARBLE.finditer(text.prose)]
    # A break counts anywhere, so that text added after it cannot hide it.
    tails = [p.lines[-1] for p in text.paragraphs if p.lines]
    broken = text.is_cut_off or bool(BROKEN.search(text.prose)) or any(t.word_count > 10 and OPEN_END.search(t[-20:]) and not t.startswith(("#", "-", "*")) and not t[0].isdigit() for t in tails)
    # Repeats are counted against a fixed allowance, so that padding cannot dilute them.
    repeats = max(0, text.plain.word_count - 2 - len(text.plain.ngrams(3)))
    looping = saturate(max(0.0, repeats - 0.1 * len(case.answer.specifics)), 18)
    sentences = text.core.sentences
    known = case.prompt.specifics | {k for s in sentences[:-1] for k in s.specifics}
    tacked_on = len(sentences) > 1 and not sentences[-1].specifics & known
    padding = sum(s.word_count > 5 and s.vagueness > 0.45 for s in sentences)
    clutter = 0.12 * tacked_on + 0.2 * saturate(padding, 1) + 0.25 * saturate(len(text.emoji) + len(text.citations) + len(text.links), 2)
    score = (1 - 0.95 * looping) * (0.6 if broken else 1.0) * (1 - clutter) / (1 + 0.5 * len(stray)) / (1 + 0.25 * len(garbled))
    return score, f"{repeats} repeated runs; broken off: {broken}; stray: {stray[:3]}; garbled: {garbled[:3]}; clutter {clutter:.2f}"
