"""Checks sentence by sentence for stray symbols, loops, copies and talk about the story instead of the story."""

import re

from judgec.kit import Case, Verdict, ramp

SYMBOLS = re.compile(r"[<>|{}\[\]\\^~=@#\ufffd]|&\w+;|\w/\w|[!?]{4,}")
SPEECH = re.compile(r'"[^"\n]*"|“[^”\n]*”')
ABOUT = frozenset("story stories prompt feedback edit edits changes grader criteria reading writing comments response version".split())
ADDRESS = frozenset("here here's hope thanks thank please let enjoy enjoyed sure note edit subscribe".split())
WORD = re.compile(r"[a-z']+")


def fault(sentence):
    narration = set(WORD.findall(SPEECH.sub(" ", sentence.lowered)))
    about, address = narration & ABOUT, narration & ADDRESS
    aside = 0.8 if about and address and len(about | address) >= 2 and not narration & {"he", "she"} else 0.0
    looped = ramp(sentence.word_count - 2 - len(sentence.ngrams(3)), 0, 8)
    return max(aside, looped, ramp(sentence.word_count, 60, 200))


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "blank response"
    symbols = SYMBOLS.findall(text) + list(text.emoji)
    score, seen, faults = 1 / (1 + 0.25 * len(symbols)), set(), []
    for sentence in text.sentences:
        copied = ramp(sentence.word_count, 0, 12) * 0.7 if sentence.words in seen else 0.0
        amount = max(copied, fault(sentence))
        seen.add(sentence.words)
        if amount:
            score *= 1 - 0.85 * amount
            faults.append(sentence[:60])
    return score, f"stray symbols: {symbols[:5]}; faulty sentences: {faults[:2]}"
