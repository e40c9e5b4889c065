"""Capitalised names and quantities can be traced to the notes; echoing the notes dilutes no fault."""

import re

from judgec.kit import STOPWORDS, Case, Text, Verdict, share, stem

NAME = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)*\b")
LABELS = frozenset("summary meeting key points action items decisions decision next steps notes team mr ms mrs dr".split())


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.prompt.word_count or not case.response.is_english:
        return None
    notes, summary = case.prompt, case.response.core
    known = set(re.findall(r"\w+", notes.lowered)) | STOPWORDS | LABELS
    missing = set()
    for sentence in summary.sentences:
        for match in NAME.finditer(sentence):
            traced = all(w in known or stem(w) in notes.keywords for w in match.group().lower().split())
            if not traced and (match.start() > 0 or " " in match.group()):
                missing.add(match.group())
    units = {(q.value, q.unit) for q in notes.quantities}
    new_numbers = summary.numbers - notes.numbers
    for q in summary.quantities:
        strict = q.unit in ("%", "usd", "eur", "gbp")
        loose = (q.value, "") in units or (not strict and (q.value in notes.numbers or not new_numbers))
        if (q.value, q.unit) not in units and not loose:
            missing.add(f"{q.value:g} {q.unit}".strip())
    if missing:  # Nothing else in the response can make up for these.
        return 0.25 / len(missing), f"not traced to the notes: {sorted(missing)[:6]}"
    own = Text(case.response.replace(notes.strip(), "\n")).core
    copied = share(notes.core.ngrams(4), own.ngrams(4)) > 0.8
    content = share(notes.specifics, (case.answer if copied else own).specifics)
    return 0.4 + 0.6 * content ** 0.5, "every name and quantity is in the notes"
