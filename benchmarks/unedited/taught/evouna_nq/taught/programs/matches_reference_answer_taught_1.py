"""A reference answer is given: dates may be coarser, names need their distinctive words, phrases may be reworded."""

import re
import unicodedata
from difflib import SequenceMatcher
from judgec.kit import STOPWORDS, Case, Verdict, cannot_tell, ramp, stem, why_not_english

TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
MARKS = re.compile(r"[\u0300-\u036f]|(?<=\d),(?=\d{3})|(?<=\d)(?:st|nd|rd|th)\b|['\u2019]s\b")
YEAR = re.compile(r"1\d{3}|20\d\d")
CARDINALS = tuple("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split())
ORDINALS = tuple("zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split())
MONTHS = frozenset(stem(w) for w in "january february march april may june july august september october november december".split())
GENERIC = frozenset(stem(w) for w in "river lake mount mountain ocean sea island city county state station junction airport park street university college school stadium company national international united north south east west new saint sir dr jr king queen president season episode approximately around least early late".split())

def tokens(text: str) -> list:
    words = TOKEN.findall(MARKS.sub("", unicodedata.normalize("NFKD", re.sub("[\u00b2\u00b3\u00b9\u2070-\u2079]", " ", text.lower()))))
    return [str(CARDINALS.index(w)) if w in CARDINALS else str(ORDINALS.index(w)) if w in ORDINALS else w for w in words]

def roots(words: list) -> list:
    return [w if w[0].isdigit() else stem(w) for w in words]

def presence(word: str, said: frozenset) -> float:
    if word in said:
        return 1.0
    if word[0].isdigit():  # a footnote number may be stuck to a year
        return 0.95 if YEAR.fullmatch(word) and any(w[:4] == word and len(w) <= 7 for w in said) else 0.0
    near = [SequenceMatcher(None, word, w).ratio() for w in said if len(word) > 3 and w[:2] == word[:2]]
    return 0.9 * ramp(max(near, default=0.0), 0.66, 0.9)

def agreement(line: str, run: list, said: frozenset, asked: frozenset) -> float:
    words = tokens(line)[:40]
    content = roots([w for w in words if w[0].isdigit() or w == "may" or (w not in STOPWORDS and len(w) > 1)] or words)
    key = [w for w in content if w not in asked] or content
    if not key:
        return 0.0
    found = {w: presence(w, said) for w in key}
    weight = {w: 0.25 if w in GENERIC else 2.0 if w[0].isdigit() else 1.0 for w in key}
    recall = sum(found[w] * weight[w] for w in found) / sum(weight.values())
    years, figures = [w for w in key if YEAR.fullmatch(w)], [w for w in key if w[0].isdigit()]
    if recall > 0.93:
        return recall
    if len(years) == 1 and MONTHS & set(key) and found[years[0]]:
        beside = {w for i, y in enumerate(run) if y[:4] == years[0] for w in run[max(0, i - 3):i]}
        rival = {w for w in beside if w in MONTHS or (beside & MONTHS and w.isdigit() and len(w) < 3)} - set(content)
        return (0.12 if any(w.isdigit() for w in key if w not in years) or rival & MONTHS else 0.9) if rival else 0.72
    if figures:
        return max(0.7, recall) if all(found[w] for w in figures) else 0.4 * recall
    if any(c.isupper() for c in line):
        surname = 2 <= len(key) <= 4 and key[-1] not in GENERIC and found[key[-1]] > 0.8
        return max(0.8 * recall ** 2, 0.6 if surname else 0.0)
    floor = 0.3 * ramp(len(said - asked), 2, 20) * ramp(len(words), 0, 2)
    return floor + (1 - floor) * recall

def judge(case: Case) -> Verdict:
    if case.reference.is_blank:
        return cannot_tell("the row has no reference")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.reference, "reference") and not case.response.is_english:
        return cannot_tell("the reference and the response are not in English")
    run, asked = roots(tokens(case.response.core or case.response)[:1500]), frozenset(roots(tokens(case.prompt)))
    said = frozenset(run)
    best, line = max(((agreement(line, run, said, asked), str(line)) for line in case.reference.lines[:25]), default=(0.0, ""))
    return best * (0.9 + 0.1 * ramp(len(said - asked), 150, 0)), f"agreement {best:.2f} with the reference {line[:60]!r}"
