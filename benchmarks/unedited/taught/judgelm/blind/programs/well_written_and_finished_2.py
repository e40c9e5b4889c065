"""Each faulty sentence (repeated, broken off, garbled, empty or stray) costs, and no added sentence makes up for it."""

import re
from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, share, why_not_english

DEBRIS = re.compile(r"</?s>|<\||</(?:p|div|span|td)>|>>>|\ufffd|^\W*(?:Instruction|Human|Assistant|User)\s*:|Posted by|Share on|Click here|Read more|\b(?:grader|highest score)\b")
STUTTER = re.compile(r"\b(?!had|that)([a-z]{2,}) \1\b|,,")
BROKEN = re.compile(r"\b(?:the|and|of|a|or)[^\w.!?:\"')]*$|\b[a-z]+,? (?:This|It|There|These) (?:is|are|was)\b")
OPEN_END, EMPTY_ITEM = re.compile(r"[\w,][^\w.!?:;\"'\u201d)\]|]*$"), re.compile(r"^[ \t]*(?:\d+[.)]|[-*\u2022])[ \t]*$", re.M)

def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(text):
        return cannot_tell(why_not_english(text))
    seen, said, topic, items = set(), set(), set(case.prompt.specifics), frozenset(text.bullets)
    faults, broken, adrift = [], text.is_cut_off, False
    for sentence in text.sentences:
        runs = sentence.ngrams(4)
        fault = max(0.6 * ramp(share(runs, seen), 0.35, 0.9), ramp(sentence.repetition, 0.08, 0.4), 0.4 * ramp(sentence.word_count, 45, 110))
        if (sentence.word_count > 2 and sentence.words in said) or (DEBRIS.search(sentence) and sentence.lowered not in case.prompt.lowered):
            fault = 0.8
        elif STUTTER.search(sentence):
            fault = max(fault, 0.6)
        elif sentence.word_count > 5 and not sentence.specifics & case.prompt.specifics:
            fault = max(fault, 0.2 * ramp(sentence.vagueness, 0.35, 0.7))
        broken = broken or bool(BROKEN.search(sentence)) or bool(sentence.word_count > 10 and sentence not in items and OPEN_END.search(sentence[-20:]))
        adrift = bool(said) and not sentence.specifics & topic
        seen, topic = seen | runs, topic | sentence.specifics
        said.add(sentence.words)
        faults.append((fault, str(sentence)))
    hollow = (len(EMPTY_ITEM.findall(text.prose)) if text.word_count > 3 else 0) + sum(not block.code.strip() for block in text.code_blocks)
    cost = sum(f for f, _ in faults) + 0.7 * hollow + 0.14 * adrift + 0.35 * saturate(len(text.emoji) + len(text.citations) + len(text.links), 2)
    worst, quote = max(faults, default=(0.0, ""))
    return (0.6 if broken else 1.0) / (1 + cost), f"faults cost {cost:.1f}; worst: {quote[:70] if worst else ''!r}; broken off: {broken}; {hollow} empty items"
