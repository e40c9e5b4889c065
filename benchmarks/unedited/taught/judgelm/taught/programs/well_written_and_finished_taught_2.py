"""The text is readable, unrepeated material rather than scaffolding, loops or fused words; early faults cost most."""

import re
from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, ramp, saturate, share, why_not_english

TURN = re.compile(r"\n[#* ]*(?:Instruction|Human|User|Question) ?:|\|Human\|>")
TAG = re.compile(r"</?[a-z][a-z0-9]*\b[^<>\n]{0,80}>|&[a-z]{2,6};|(?:\\_){3,}|\ufffd")
FUSED = re.compile(r"\b[a-z]{4,}[A-Z][a-z]{2,}\b|\b([a-z]{3,}) \1\b")
CODING = Phrases("code", "function", "program", "script", "sql", "html", "css", "xml", "json", "python", "java", "javascript", "table")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(text):
        return cannot_tell(why_not_english(text))
    coding = CODING.count(case.prompt) > 0
    turn = TURN.search(text, 2)
    reply = Text(text[:turn.start()]) if turn else text
    seen, runs, cost, good = set(), set(), 0.0, 0
    for line in (Text(reply.prose).lines if coding else reply.lines)[:250]:
        grams = line.ngrams(4)
        if line.is_blank:
            fault = 0.0 if coding else 0.2
        elif line.words in seen:
            fault = 0.1 if coding else 0.45
        else:
            fault = 0.4 * ramp(share(grams, runs), 0.5, 0.95) + 1.2 * ramp(line.repetition, 0.15, 0.7)
            fault += 0.0 if coding else 0.3 * min(2, len(TAG.findall(line))) + 0.35 * min(2, len(FUSED.findall(line)))
        # A fault weighs less once a sound reply has already been given.
        cost += fault / (1 + good / 25)
        good += line.word_count if fault < 0.2 else 0
        seen.add(line.words)
        runs |= grams
    fragment = reply.word_count < 12 and not reply.rstrip().endswith((".", "!", '"', "`")) and len(reply.lines) < 2
    score = (1 - 0.95 * saturate(cost, 1.5)) * (0.8 if fragment else 1.0) * (0.92 if turn else 1.0) * (0.9 if reply.is_cut_off else 1.0)
    return score, f"faults cost {cost:.1f}; {good} words in sound lines; bare fragment {fragment}; runs into a new turn {bool(turn)}"
