"""The story moves through linked happenings and finishes the last of them; general remarks neither advance nor end it."""

import re

from judgec.kit import Case, Verdict, saturate, share, stem

GENERAL, CHARACTERS = frozenset("is are can may be has have".split()), frozenset("he she him her his my".split())
PRONOUNS = CHARACTERS | frozenset("they them their i we".split())
LINKS = frozenset(("when", "until", "so", "because", "after", "then", "but"))
IRREGULAR = frozenset("ran went came took gave found saw fell broke cut dug flew left won lost began became told brought knew".split())
ENDING, SPLICE = re.compile(r"[.!]\W*$"), re.compile(r"\b([a-z]+) +([A-Z][a-z]+|A)\b(?=,? [a-z])")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.specifics and s.lowered not in case.prompt.lowered
                 and (s.word_count < 8 or len(s.stems) < 0.9 * s.word_count) and (CHARACTERS & s.vocabulary or not GENERAL & s.vocabulary)]
    seen, steps, beats = set(), 0.0, []
    for sentence in sentences:
        happens = any(w in IRREGULAR or w.endswith("ed") for w in sentence.words)
        tied = not seen or sentence.specifics & seen or PRONOUNS & sentence.vocabulary
        if tied and (happens or (CHARACTERS & sentence.vocabulary and not GENERAL & sentence.vocabulary)):
            weight = (1.4 if LINKS & sentence.vocabulary else 1.0) if happens else 0.4
            steps += weight * (1 - share(sentence.specifics, seen))
            beats.append(sentence)
        seen.update(sentence.specifics)
    if len(beats) < 2:
        return 0.05, "fewer than two things happen"
    edge, last = max(1, len(beats) // 4), beats[-1]
    callback = {t for s in beats[:edge] for t in s.specifics} & {t for s in beats[-edge:] for t in s.specifics}
    # A capital that is not a name shows where a sentence broke off and other text began.
    spliced = any(a in ("he", "she", "they") or stem(b.lower()) not in last.specifics for a, b in SPLICE.findall(last))
    finished = ENDING.search(last) and not spliced and not case.response.is_cut_off and not sentences[-1].endswith("?")
    closure = 0.8 + 0.2 * saturate(len(callback), 1) if finished else 0.25
    return saturate(steps, 2) * closure, f"{len(beats)} linked happenings, ending on {last[:70]!r}"
