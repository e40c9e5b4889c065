"""Names and figures are checked in place: each must occur in the notes beside the words it has in the summary."""

import re

from judgec.kit import STOPWORDS, Case, Text, Verdict, share, stem

TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
ACTS = frozenset("said told reported presented explained raised proposed asked noted suggested".split())
LABELS = frozenset("team staff everyone members attendees meeting summary key action items next steps points decisions mr mrs ms dr".split())


def key(token: str) -> str:
    return str(min(Text(token).numbers, default=token)) if token[0].isdigit() else stem(token.lower())


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.prompt.word_count or not case.response.is_english:
        return None
    notes = [key(t) for t in TOKEN.findall(case.prompt)]
    company = {str(n): set(notes) for n in case.prompt.numbers if str(n) not in notes}
    for i, word in enumerate(notes):
        company.setdefault(word, set()).update(notes[max(0, i - 5):i + 6])
    rated = []
    for sentence in Text(case.response.replace(case.prompt.strip(), "\n")).core.sentences:
        tokens = TOKEN.findall(sentence)
        for i, token in enumerate(tokens):
            leads = any(t in ACTS or (t.istitle() and t != "I") for t in tokens[1:2])
            named = token.istitle() and (i > 0 or leads) and token.lower() not in STOPWORDS and token.lower() not in LABELS
            if named or token[0].isdigit():
                near = {key(t) for t in tokens[max(0, i - 3):i + 4] if t.lower() not in STOPWORDS}
                rated.append((0.55 + 0.45 * share(near, company[key(token)]) if key(token) in company else 0.0, token))
    if not rated:
        return 0.5, "names no person or figure"
    return min(rated)[0], f"least attested name or figure: {min(rated)[1]!r}"
