"""The reply, cut where a new turn or a foreign text begins, is on the subject and as full as its kind of task needs."""

import re
from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, items_requested, ramp, saturate, share, stem, why_not_english

TASK = frozenset(stem(w) for w in "write give given create explain describe list provide tell make generate please following using short name suggest compose construct help need want example sentence word find best way know".split())
TURN = re.compile(r"[#* ]*(?:Instruction|Human|User|Question|Input|Q) ?\d*\**:|#+ *Instruction|<? ?\|\w+\|>|<ol start")
SEAM = re.compile(r"(?<=[a-z0-9)\"\u201d][.!?])(?=[A-Z][a-z]*[ ,'\u2019]|#include)")
META = Phrases("any ideas", "any advice", "any help", "please help", "thanks in advance", "does anyone", "can anyone", "i'm looking for", "i want to know", "i need to know", "i don't know", "your answer", "try asking", "your task")
VOICED = Phrases("questions", "a question", "quiz", "survey", "riddle", "joke", "dialogue", "conversation", "email", "letter", "story", "poem", "song", "rewrite", "interview", "tweet")
CLOSED = re.compile(r"^(?:who|when|where|which|how (?:many|much|old)|name an?|find the|identify|determine|classify|categorize|convert|translate|calculate|select|choose)\b")
EDIT = Phrases("edit", "rewrite", "correct", "classify", "categorize", "sort", "arrange", "rearrange", "replace", "paraphrase", "rephrase", "combine", "combines", "extract")
CODE = Phrases("code", "function", "program", "script", "sql", "regex", "html", "css", "python", "java", "javascript")
VERSE = re.compile(r"\b(?:write|create|compose|generate)\b(?: \S+){0,4} (?:haiku|poem|limerick|sonnet)\b")


def roots(keys):
    return frozenset(k[:5] for k in keys)


def cut(text, subject, voiced, coding):
    kept, known, words = [], set(subject), 0
    for line in text.splitlines()[:300]:
        if words and TURN.match(line):
            break
        for index, piece in enumerate([line] if coding else SEAM.split(line)):
            part = Text(piece)
            keys = roots(part.specifics)
            if index and len(keys) >= 3 and share(keys, known) < 0.2:
                return Text("\n".join(kept)), True
            if words > 25 and not voiced and piece.rstrip().endswith("?") and piece[:1].isupper() and part.word_count < 20 and share(subject, keys) < 0.3:
                return Text("\n".join(kept)), False
            kept.append(piece)
            known |= keys
            words += 0 if piece.rstrip().endswith(":") else part.word_count
    return Text("\n".join(kept)), False


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    unreadable = "the row has no prompt" if prompt.is_blank else why_not_english(prompt, "prompt") or why_not_english(text)
    if unreadable:
        return cannot_tell(unreadable)
    subject = roots((prompt.specifics - TASK) or prompt.specifics)
    voiced, coding, editing = VOICED.count(prompt) > 0, CODE.count(prompt) > 0, EDIT.count(prompt) > 0
    closed = bool(CLOSED.search(prompt.lowered))
    head, spliced = cut(text, subject, voiced, coding)
    sentences = head.core.sentences
    body = [s for s in sentences if voiced or not (s.rstrip('"\u201d').endswith("?") or META.count(s))]
    said = head.specifics if coding else frozenset(k for s in body for k in s.specifics)
    fresh = min(len(said - prompt.keywords), case.substance) + (0.5 * min(16, len(said & prompt.keywords)) if editing else 0)
    fullness = 0.4 + 0.45 * saturate(fresh, 4) if closed else 0.15 + 0.85 * saturate(fresh, 8 if editing else 15)
    verse = bool(VERSE.search(prompt.lowered))
    if verse:
        lines = sum(2 <= line.word_count <= 14 for line in frozenset(head.core.lines))
        fullness = (0.25 + 0.75 * ramp(lines, 1, 3)) * (0.4 + 0.6 * saturate(fresh, 4 if "haiku" in prompt.lowered else 14))
    tie = ramp(share(subject, roots(Text(head[:700]).keywords)), 0, 0.5) if subject else 0.7
    tie = max(tie, 0.7 * ramp(head.word_count, 40, 10), 0.5 * ramp(len(subject), 4, 1), 0.45 * ramp(len(head.bullets), 1, 4))
    direct = 1 - 0.7 * sum(s not in body for s in sentences[:4]) / max(1, len(sentences[:4]))
    echo = ramp(share(head.ngrams(2), prompt.ngrams(2)), 0.93 if editing else 0.65, 1.0) if head.word_count > 4 else 0.0
    count = items_requested(prompt)
    items = len(frozenset(head.bullets))
    form = 0.7 + 0.3 * min(count, items) / max(count, items) if count and items else 1.0
    hollow = saturate(sum(not b.code.strip() for b in head.code_blocks), 2)
    tail = 1 - min(1.0, head.word_count / max(1, text.word_count))
    tidy = (1 - 0.6 * ramp(head.repetition, 0.15, 0.7)) * (1 - 0.7 * hollow) * (1 - (0.45 if spliced else 0.12) * tail)
    score = fullness * (0.08 + 0.92 * tie) * direct * form * tidy * (1 - 0.7 * echo)
    return score, f"reply {head[:50]!r}: {fresh:.0f} details; closed task {closed}; tie {tie:.2f}; direct {direct:.2f}; tail {tail:.0%}"
