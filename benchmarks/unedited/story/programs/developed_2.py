"""Looks for trouble, an attempt and a late outcome in the narration alone; remarks and word lists tacked on count for nothing."""

import re

from judgec.kit import Case, Verdict, saturate, stem

TROUBLE = frozenset(stem(w) for w in """lost lose missing broke broken block jam trap fail danger threat burn fire storm dying dead ill
sick stole stolen debt rent afraid fear refuse suspect wrong fell attack hurt alone empty dry struggle scream enemy secret""".split())
ATTEMPT = frozenset(stem(w) for w in """tried try decide search follow climb fought fight ran fetch dug built cut ask beg plan discover
notice realize realise found chose grab push pull work promise answer confront learn""".split())
OUTCOME = frozenset(stem(w) for w in """save return home free safe won smile laugh peace forgave apologize heal reunite survive survivor
close died buried slept dawn understood goodbye married alive""".split())
AT_LAST = ("at last", "finally", "never again", "ever after", "years later", "for the first time", "no longer", "once more")
CHARACTERS, GENERAL = frozenset("he she his her him my".split()), frozenset("is are can may be has have".split())
ENDING, SPLICE = re.compile(r"[.!?]\W*$"), re.compile(r"\b([a-z]+) +([A-Z][a-z]+|A)\b(?=,? [a-z])")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.specifics and s.lowered not in case.prompt.lowered
                 and len(s.stems) < 0.85 * s.word_count and (ENDING.search(s) or CHARACTERS & s.vocabulary)
                 and (CHARACTERS & s.vocabulary or (not GENERAL & s.vocabulary and s.vagueness < 0.45))]
    if len(sentences) < 2:
        return 0.02, "too little narration for a plot"
    late, last = max(1, len(sentences) // 4), sentences[-1]
    trouble = {t for s in sentences[:-late] for t in s.keywords & TROUBLE}
    attempt = {t for s in sentences[1:] for t in s.keywords & ATTEMPT}
    closing = [s for s in sentences[-late:] if not s.endswith("?")]
    outcome = {t for s in closing for t in s.keywords & OUTCOME}
    outcome |= {cue for s in closing for cue in AT_LAST if cue in s.lowered and len(s.specifics) >= 3}
    arc = 0.05 + 0.25 * saturate(len(trouble), 1) + 0.3 * saturate(len(attempt), 1) + 0.4 * saturate(len(outcome), 0.7)
    # A capital that is not a name shows where a sentence broke off and other text began.
    spliced = any(a in ("he", "she", "they") or stem(b.lower()) not in last.specifics for a, b in SPLICE.findall(last))
    broken = spliced or case.response.is_cut_off or not ENDING.search(last)
    return arc * (0.3 if broken else 1.0), f"trouble {sorted(trouble)[:3]}, attempt {sorted(attempt)[:3]}, outcome {sorted(outcome)[:3]}"
