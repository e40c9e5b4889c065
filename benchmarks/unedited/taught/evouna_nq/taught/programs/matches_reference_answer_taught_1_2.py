"""The response's date, figure or name is compatible with a reference answer, rather than a rival to it."""

import re
import unicodedata
from judgec.kit import STOPWORDS, Case, Text, Verdict, cannot_tell, ramp, share, why_not_english

MONTH = r"(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
DAY = r"(\d{1,2})(?:st|nd|rd|th)?"
DATE = re.compile(rf"\b(?:(?:{DAY}\s+(?:of\s+)?)?{MONTH}\s*(?:{DAY})?\s*,?\s+(?:of\s+)?)?(1\d{{3}}|20\d\d)")
NAME = re.compile(r"[A-Z][A-Za-z]*(?:(?:\.? |-| of | de | the )[A-Z][A-Za-z]*)*")
WORD = re.compile(r"[a-z]+|\d+")

def fold(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))

def parts(text: str) -> frozenset:
    return frozenset(w.rstrip("s") or w for w in WORD.findall(text.lower()) if w.isdigit() or (len(w) > 1 and w not in STOPWORDS))

def dates(text: str) -> list:
    return [(year, month, (before or after).lstrip("0")) for before, month, after, year in DATE.findall(text)]

def fit(line: Text, response: Text, prompt: Text) -> float:
    answer, text, asked = fold(line), fold(response), parts(fold(prompt))
    wanted = (parts(answer) - asked) or parts(answer)
    recall = share(wanted, parts(text)) if wanted else share(line.vocabulary, response.vocabulary)
    if dates(answer) and line.word_count <= 6:
        scores = []
        for want in dates(answer):
            same = [got for got in dates(text) if got[0] == want[0]]
            agree = [got for got in same if all(a == b or not a or not b for a, b in zip(want, got))]
            exact = any(all(a == b or not a for a, b in zip(want, got)) for got in agree)
            scores.append(1.0 if exact else 0.75 if agree and len(agree) == len(same) else 0.15 if same else 0.0)
        return sum(scores) / len(scores)
    if recall == 1:
        return 1.0
    figures = line.numbers - prompt.numbers
    if figures:
        gaps = [min((abs(a - b) / max(abs(a), 1e-9) for b in response.numbers), default=1.0) for a in figures]
        return 0.85 if max(gaps) == 0 else max(0.55 * ramp(max(gaps), 0.04, 0.0), 0.3 * recall)
    if line[:1].isupper() and line.word_count <= 6:
        mentions = [parts(name) - asked for name in NAME.findall(text)]
        mentions = [name for name in mentions if name & wanted]
        if mentions and all(name <= wanted for name in mentions):
            return 0.45 + 0.45 * recall
        return 0.4 * recall ** 2
    loose = share(frozenset(w[:5] for w in wanted), frozenset(w[:5] for w in parts(text)))
    return 0.3 * ramp(response.word_count, 2, 25) + 0.65 * loose

def judge(case: Case) -> Verdict:
    if case.reference.is_blank:
        return cannot_tell("the row has no reference")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.reference, "reference") and not case.response.is_english:
        return cannot_tell("the reference and the response are not in English")
    response = case.response.core or case.response
    best, line = max(((fit(line, response, case.prompt), str(line)) for line in case.reference.lines[:25]), default=(0.0, ""))
    return best * (0.9 + 0.1 * ramp(response.word_count, 300, 0)), f"compatibility {best:.2f} with the reference {line[:60]!r}"
