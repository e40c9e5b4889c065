"""Compares each sentence with the notes and looks for names or figures swapped in or added."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, stem

TOKEN = re.compile(r"[^\W\d_]+")
OPENING = re.compile(r"([A-Z][a-z]+) ([a-z]+)")
COMMON = frozenset(stem(word) for word in (
    "team everyone attendees participants members staff group board meeting summary recap key action items "
    "next steps decisions decided agreed discussion overview updates notes points owner deadline work").split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank or not case.response.is_english:
        return None
    known = {stem(word) for word in TOKEN.findall(case.source.lowered)} | COMMON
    # What follows a name in the notes ("will", "reported") marks a slot that another name could be swapped into.
    slots = {after for name, after in OPENING.findall(case.source)
             if name.lower() not in STOPWORDS and (after == "will" or after not in STOPWORDS)}
    faults = {}
    for sentence in case.response.plain.sentences:
        for number in sorted(sentence.numbers - case.source.numbers):
            if number > 5 or f"{number:g}" in sentence:
                faults[f"{number:g}"] = 1.0
        words = TOKEN.findall(sentence)
        if not any(word.islower() and word not in STOPWORDS for word in words):
            continue  # a heading in title case
        opening = OPENING.match(sentence)
        for position, word in enumerate(words):
            if not word.istitle() or len(word) < 3 or word.lower() in STOPWORDS or stem(word.lower()) in known:
                continue
            if position or (opening and opening.group(2) in slots):
                faults[word] = max(1.0 if position else 0.7, faults.get(word, 0.0))
    return 1 / (1 + 2 * sum(faults.values())), f"not in the notes: {sorted(faults)[:6]}" if faults else "nothing swapped in or added"
