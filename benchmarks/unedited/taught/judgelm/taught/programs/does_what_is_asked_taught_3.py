"""Useful statements on the prompt's subject outweigh the waste: restatement, talk about the task, loops and foreign text."""

import re
from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, ramp, saturate, share, stem, why_not_english

TASK = frozenset(stem(w) for w in "write give given create explain describe list provide tell make generate please following using name suggest help need want example sentence word find best way know".split())
TURN = re.compile(r"\n[#* ]*(?:Instruction|Human|User|Question|Input|Q) ?\d*\**:|\|Human\|>|<ol start|</s>")
SEAM = re.compile(r"(?<=[a-z0-9)\"\u201d][.!?])(?=[A-Z][a-z]*[ ,'\u2019]|#include)")
META = Phrases("your answer", "your task", "try asking", "the input", "the output", "sample input", "sample output", "another example", "any ideas", "any help", "does anyone", "please help", "i'm looking for", "i want to know", "i don't know", "click here", "posted by")
VOICED = Phrases("questions", "a question", "quiz", "survey", "riddle", "joke", "dialogue", "conversation", "email", "letter", "story", "poem", "song", "interview")
EDIT = Phrases("edit", "rewrite", "correct", "classify", "categorize", "sort", "arrange", "rearrange", "replace", "paraphrase", "rephrase", "combine", "extract", "summarize", "convert")
OPEN = Phrases("how can", "how do", "how does", "how to", "why", "explain", "describe", "write", "compare", "discuss", "tips", "steps", "ways", "tell me about")
CODE = Phrases("code", "function", "program", "script", "sql", "regex", "html", "css", "python", "java", "javascript")


def roots(keys):
    return frozenset(k[:5] for k in keys)


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    unreadable = "the row has no prompt" if prompt.is_blank else why_not_english(prompt, "prompt") or why_not_english(text)
    if unreadable:
        return cannot_tell(unreadable)
    voiced, coding, editing = VOICED.count(prompt) > 0, CODE.count(prompt) > 0, EDIT.count(prompt) > 0
    subject = roots((prompt.specifics - TASK) or prompt.specifics)
    turn = TURN.search(text, 3)
    reply = Text(text[:turn.start()]) if turn else text
    seen, runs, thread = set() if editing else set(prompt.keywords), set(), set(subject)
    gain, waste, position, lost = 0.0, 0.0, 0, False
    for index, part in enumerate([reply.prose] if coding else SEAM.split(reply.prose)[:40]):
        passage = Text(part).core
        keys = roots(passage.specifics)
        lost = lost or (index > 0 and len(keys) >= 4 and share(keys, thread) < 0.2 and share(subject, keys) < 0.4)
        if lost:
            waste += 0.7 * passage.word_count
            continue
        thread |= keys
        for sentence in passage.sentences:
            grams, new = sentence.ngrams(3), sentence.specifics - seen
            asks = not voiced and sentence.rstrip('"\u201d').endswith("?")
            if asks or (not coding and not voiced and META.count(sentence)):
                waste += 1.5 * sentence.word_count / (1 + gain / 12)
            else:
                stale = max(ramp(share(grams, runs), 0.3, 0.9), ramp(sentence.repetition, 0.15, 0.6))
                digits = sum(w.isdigit() for w in sentence.words)
                stale = 1.0 if digits > 15 and digits > 0.8 * sentence.word_count and not prompt.numbers else stale
                gain += (1 - stale) * min(14, len(new)) * ramp(sentence.vagueness, 0.8, 0.35) / (1 + position / 200)
                waste += 0.6 * stale * sentence.word_count
            seen |= sentence.specifics
            runs |= grams
            position += sentence.word_count
    if coding:
        gain += min(30, len({k for b in reply.code_blocks for k in Text(b.code).keywords}))
    gain = min(gain, case.substance + (8 if editing else 0))
    opening = roots(Text(reply[:600]).keywords)
    tie = ramp(share(subject, opening), 0, 0.5) if subject else 0.7
    tie = max(tie, 0.8 * ramp(position, 40, 8), 0.5 * ramp(len(subject), 4, 1), 0.45 * ramp(len(reply.bullets), 1, 4))
    floor = 0.15 if OPEN.count(prompt) and not editing else 0.45
    useful = floor * ramp(gain, -1, 1) + (1 - floor) * saturate(gain, 14)
    copied = reply.word_count > 3 and " ".join(reply.words) in " ".join(prompt.words)
    score = useful * (0.1 + 0.9 * tie) * (1 - 0.85 * waste / (waste + 3 * gain + 12)) * (0.88 if turn else 1.0) * (0.5 if copied else 1.0)
    return score, f"reply {reply[:50]!r}: {gain:.0f} useful details against {waste:.0f} wasted words; tie {tie:.2f}; foreign tail {lost}"
