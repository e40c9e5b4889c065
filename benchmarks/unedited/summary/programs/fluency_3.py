"""Adds up departures from the source's grammar (odd word pairs, dropped small words, fragments), which padding cannot dilute."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, ramp, stem

AUXILIARIES = frozenset(("is", "are", "was", "were", "has", "have", "had", "by"))
ARTICLES = frozenset(("the", "a", "an"))
PREPOSITIONS = frozenset(("of", "to", "for", "with", "at", "from"))
ENDING = re.compile(r"[.!?]\W*$")
RUN_ON = re.compile(r"\b[a-z]+ ([A-Z][a-z]+)\b")


def judge(case: Case) -> Verdict:
    source = case.source
    sentences = [s for s in case.response.core.sentences if s.words and not s.endswith(":") and s not in case.response.headings]
    if case.response.is_blank or not sentences:
        return 0.0, "no sentences"
    if source.is_blank or not case.response.is_english:
        return None
    attested, faults = source.ngrams(2), []
    for sentence in sentences:
        run = 0
        for a, b in zip(sentence.words, sentence.words[1:]):
            run = 0 if a in STOPWORDS or b in STOPWORDS else run + 1
            if (a, b) in attested:
                continue
            if a == b or (a in ARTICLES and b in ARTICLES | PREPOSITIONS) or (a in PREPOSITIONS and b in PREPOSITIONS):
                faults.append((1.0, f"{a} {b}"))
            elif a in AUXILIARIES and b not in source.vocabulary and stem(b) in source.keywords and not b.endswith(("ed", "en")):
                faults.append((1.0, f"{a} {b}"))
            elif run >= 4:  # a long stretch with its small words dropped
                faults.append((min(1.0, 0.15 * (run - 3)), f"{a} {b}"))
        faults.append((1.2 * ramp(sentence.word_count, 6, 1) + 0.7 * sentence[0].islower(), sentence[:40]))
        run_on = any(word.lower() in STOPWORDS and word not in source for word in RUN_ON.findall(sentence))
        if run_on or not ENDING.search(sentence):
            faults.append((1.5, f"unfinished: {sentence[-40:]}"))
    worst = [quote for cost, quote in sorted(faults, reverse=True)[:4] if cost]
    return 0.6 ** sum(cost for cost, _ in faults), f"faults: {worst}"
