"""No stretch of text has impossible pairs, dangling endings, run-on chains, missing small words or heaps of long words."""

import re

from judgec.kit import STOPWORDS, Case, Text, Verdict, ramp, saturate

ARTICLES = frozenset(("a", "an", "the", "your", "their", "its", "my"))
NOT_NEXT = ARTICLES | frozenset("and or of is are was were to with it he she they who".split())
NOT_LAST = ARTICLES | frozenset("and or but of if because who than".split())
CLAUSE = re.compile(r"[,;:()—]")
GARBLED = re.compile(r"\b[b-df-hj-np-tv-xz]{3,}\b|[,!?]{3,}")


def form(s: Text, listed: bool) -> float:
    words = s.words
    faults = sum(((a in ARTICLES and b in NOT_NEXT) or (a == b and a.isalpha())) and f"{a} {b}" in s for a, b in zip(words, words[1:]))
    faults += 2 * (words[-1] in NOT_LAST and not s.endswith((":", "A.")))
    faults += max(0, max(len(clause.split()) for clause in CLAUSE.split(s)) - 24) / 12
    faults += 0.5 * max(0, len(GARBLED.findall(s)) - 1) + 0.7 * (s[0].islower() and not listed)
    spans = [words[at:at + 12] for at in range(0, max(1, len(words) - 11), 3)]
    glue = min(sum(word in STOPWORDS for word in span) for span in spans)
    faults += (1 + 0.5 * (glue == 0)) * (len(words) >= 10 and glue < 2 and s.count(",") < 2 and not listed)
    heavy = sum(len(word) > 10 for word in words) / max(8, len(words))
    return (1 - saturate(faults, 1)) * ramp(heavy, 0.65, 0.05) * ramp(len(words), 160, 8)


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    items = {item.words for item in case.response.bullets if item.word_count < 10}
    marks = sorted((form(s, s.words in items), s) for s in set(case.response.core.sentences) if s.words)
    if not marks:
        return (0.5 if case.response.code_blocks else 0.0), "no prose to read"
    # The weakest sentences set the score, so that adding fluent ones cannot hide them.
    weakest = marks[:1 + len(marks) // 12]
    score = sum(mark for mark, _ in weakest) / len(weakest) * saturate(len(case.answer.specifics), 0.3)
    return score, f"weakest sentence: {marks[0][1][:80]!r}"
