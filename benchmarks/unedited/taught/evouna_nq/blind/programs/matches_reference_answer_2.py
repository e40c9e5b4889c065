"""Some short stretch of the response is spelled nearly like a reference answer, and has its figures."""

import re
import unicodedata
from judgec.kit import STOPWORDS, Case, Verdict, cannot_tell, ramp, share

TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
MARKS = re.compile(r"[\u0300-\u036f]|(?<=\d),(?=\d{3})|(?<=\d)(?:st|nd|rd|th)\b")
NUMBERS = tuple("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split())

def tokens(text: str) -> list:
    return [str(NUMBERS.index(w)) if w in NUMBERS else w for w in TOKEN.findall(MARKS.sub("", unicodedata.normalize("NFKD", text.lower())))]

def grams(word: str) -> frozenset:
    return frozenset((word,)) if word[0].isdigit() else frozenset(f" {word} "[i:i + 3] for i in range(len(word)))

def judge(case: Case) -> Verdict:
    if case.reference.is_blank:
        return cannot_tell("the row has no reference")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    said, asked = tokens(case.response.core)[:1500], frozenset(tokens(case.prompt))
    pieces = [grams(w) for w in said]
    best, reason = 0.0, f"nothing resembles {case.reference[:60]!r}"
    for line in case.reference.lines[:25]:
        words = tokens(line)[:40]
        content = [w for w in words if w not in STOPWORDS] or words
        key = [w for w in content if w not in asked] or content
        wanted = frozenset(g for w in key for g in grams(w))
        figures = frozenset(w for w in key if w[0].isdigit())
        hits, width = [p & wanted for p in pieces], len(words) + 2
        for start in (i for i, hit in enumerate(hits) if hit):
            window = said[start:start + width]
            score = ramp(share(wanted, frozenset(g for hit in hits[start:start + width] for g in hit)), 0.15, 0.95)
            score *= (0.4 + 0.6 * share(figures, frozenset(window)) if figures else 1.0) * (0.9 + 0.1 * ramp(start, 150, 0))
            if score > best:
                best, reason = score, f"{' '.join(window)[:80]!r} against the reference {line[:60]!r}"
    return best, reason
