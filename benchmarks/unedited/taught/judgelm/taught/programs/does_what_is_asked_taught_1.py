"""The reply proper, up to where it drifts into other text, answers the prompt directly and with relevant detail."""

import re
from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, items_requested, ramp, saturate, share, stem, why_not_english

TASK = frozenset(stem(w) for w in "write give given create explain describe list provide tell make generate please following using short brief name suggest compose construct help need want example sentence paragraph word find best way know".split())
TURN = re.compile(r"^[#* ]*(?:Instruction|Human|User|Question|Input|Q) ?\d*\**:|^#+ *Instruction\b|\|\w+\|>|</s>", re.M)
SEAM = re.compile(r"(?<=[a-z0-9)\"\u201d][.!?])(?=[A-Z][a-z]*[ ,'\u2019]|#include|<\?php|import |package )")
LABEL = re.compile(r"^\W*(?:Output|Answer|Response|Explanation|A):")
ASKER = Phrases("any ideas", "any suggestions", "any advice", "any help", "please help", "thanks in advance", "does anyone", "can anyone", "i'm looking for", "i am looking for", "i don't know", "i'm not sure", "your answer should", "you should include", "try asking")
VOICED = Phrases("questions", "quiz", "survey", "riddle", "joke", "dialogue", "conversation", "email", "letter", "story", "poem", "rewrite", "translate", "interview", "tweet")
EDIT = Phrases("edit", "rewrite", "correct", "classify", "categorize", "sort", "arrange", "rearrange", "convert", "extract", "replace", "paraphrase", "rephrase", "summarize", "identify", "select", "choose", "change")
OPEN = Phrases("how can", "how do", "how does", "how to", "why", "explain", "describe", "write", "compare", "discuss", "tips", "steps", "ways", "tell me about")
CODE = re.compile(r"\b(?:code|function|program|script|sql|query|regex|html|css|python|java|javascript|algorithm)\b")
SYNTAX = re.compile(r"[{};] *$|\w\([^()\n]*\)|\bSELECT\b|\w = |</\w+>", re.M)


def roots(keys):
    return frozenset(k[:5] for k in keys)


def reply_proper(text, subject, coding):
    raw = str(text)
    for mark in TURN.finditer(raw):
        if Text(LABEL.sub("", raw[:mark.start()])).word_count and mark.start() > 2:
            raw = raw[:mark.start()]
            break
    parts = [raw] if coding else SEAM.split(raw)
    head, known = parts[0], subject | roots(Text(parts[0]).specifics)
    for part in parts[1:40]:
        keys = roots(Text(part[:400]).specifics)
        if len(keys) >= 4 and share(keys, known) < 0.25 and share(subject, keys) < 0.4:
            return Text(LABEL.sub("", head)), True
        head, known = head + " " + part, known | keys
    return Text(LABEL.sub("", head)), False


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    unreadable = "the row has no prompt" if prompt.is_blank else why_not_english(prompt, "prompt") or why_not_english(text)
    if unreadable:
        return cannot_tell(unreadable)
    subject, coding = roots((prompt.specifics - TASK) or prompt.specifics), bool(CODE.search(prompt.lowered))
    head, spliced = reply_proper(text, subject, coding)
    voiced, editing = VOICED.count(prompt) > 0, EDIT.count(prompt) > 0
    asking = frozenset() if voiced else frozenset(head.core.questions)
    body = [s for s in head.core.sentences if s not in asking and (voiced or not ASKER.count(s))]
    said = {k for s in body for k in s.specifics} | (head.keywords if coding and SYNTAX.search(head) else frozenset())
    fresh = len((said if coding else said & case.answer.specifics) - prompt.keywords)
    opening = roots(Text(head[:450]).keywords)
    topical = 0.6 * ramp(share(subject, opening), 0, 0.6) + 0.4 * saturate(len(subject & roots(said)), 1) if subject else 0.7
    # A short answer need not name its subject.
    topical = max(topical, 0.7 * ramp(head.word_count, 35, 8), 0.4 * ramp(len(subject), 4, 1))
    floor = 0.2 if OPEN.count(prompt) and not editing else 0.42
    detail = floor + (1 - floor) * saturate(min(fresh, case.substance) + (0.4 * min(15, len(said & prompt.keywords)) if editing else 0), 16)
    echo = 0.0 if editing or head.word_count < 5 else ramp(share(head.ngrams(2), prompt.ngrams(2)), 0.65, 1.0)
    start = head.core.sentences[:3]
    evasive = sum(s not in body for s in start) / max(1, len(start))
    form = 0.65 if coding and prompt.lowered.startswith(("write", "create", "implement", "generate")) and not SYNTAX.search(head) else 1.0
    count = items_requested(prompt)
    if count and head.bullets:
        form *= 0.7 + 0.3 * min(1.0, len(frozenset(head.bullets)) / count)
    skeleton = ramp(len(head.headings) / max(1, len(head.lines)), 0.4, 0.9) if len(head.headings) > 3 and not coding else 0.0
    tail = 1 - min(1.0, len(head) / max(1, len(text)))
    tidy = (1 - 0.55 * ramp(head.repetition, 0.15, 0.75)) * (1 - 0.6 * skeleton) * (1 - (0.4 if spliced else 0.18) * tail)
    score = detail * (0.2 + 0.8 * topical) * form * tidy * (1 - 0.7 * echo) * (1 - 0.65 * evasive)
    return score, f"reply {head[:50]!r}: {fresh} new details; on subject {topical:.2f}; echo {echo:.2f}; evasive {evasive:.2f}; {tail:.0%} stray tail"
