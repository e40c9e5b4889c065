"""Every passage comes to a proper close, and the response does not decay into loops, debris or an unrelated tail."""

import re
from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english

OPEN_END = re.compile(r"[\w,][^\w.!?:;\"'\u201d)\]|]*$")
BREAK = re.compile(r"^ *\d+[.)] *$|\b(?:the|and|of|a|or)[^\w.!?:\"')\n]*(?:\n\n|\Z)|\b[a-z]+,? (?:This|It|There|These) (?:is|are|was)\b", re.M)
JUNK = re.compile(r"</?s>|<\|\w+\|>|</(?:p|div|td)>|>>>|\ufffd|([^\w\s#*=_`|.\-])\1{3,}|,,|^#+ *(?:Instruction|Human|Assistant|Response)\b|\b(?:grader|highest score)\b", re.M)

def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(text):
        return cannot_tell(why_not_english(text))
    words = text.plain.words or text.words
    seen, stale, run, longest = set(), 0, 0, 0
    for gram in zip(words, words[1:], words[2:]):
        run = run + 1 if gram in seen else 0
        stale, longest = stale + (run > 1), max(longest, run)
        seen.add(gram)
    # Counts, not shares, so that padding dilutes nothing.
    fresh = (1 - saturate(stale, 30)) * (1 - 0.4 * ramp(longest, 2, 20))
    tails = [p.lines[-1] for p in text.paragraphs if p.lines]
    unclosed = [t[-30:] for t in tails if t.word_count > 10 and t[0].isalpha() and OPEN_END.search(t[-20:])]
    broken = text.is_cut_off or bool(unclosed) or bool(BREAK.search(text.prose))
    junk = [m.group(0) for m in JUNK.finditer(text.prose) if m.group(0) not in case.prompt]
    junk += ["empty code block" for block in text.code_blocks if not block.code.strip()]
    sentences, tail = text.core.sentences, 0.0
    if len(sentences) > 1:
        known = case.prompt.specifics | {k for s in sentences[:-1] for k in s.specifics}
        tail = 0.12 * (not sentences[-1].specifics & known) + 0.15 * ramp(max(s.vagueness for s in sentences[-3:]), 0.35, 0.7)
    decoration = 0.25 * saturate(len(text.emoji) + len(text.citations) + len(text.links), 2)
    score = (0.05 + 0.95 * fresh) * (0.6 if broken else 1.0) * (1 - tail - decoration) / (1 + 0.5 * len(junk))
    return score, f"{stale} recycled words; broken off: {broken} {unclosed[:1]}; debris: {junk[:3]}; idle tail {tail:.2f}"
