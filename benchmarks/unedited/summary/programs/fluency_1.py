"""Scores the worst-formed sentences (capital, verb, small words, ending), so that adding sound ones cannot hide them."""

import re
from itertools import groupby

from judgec.kit import STOPWORDS, Case, Verdict, ramp

VERBS = frozenset("""is are was were am has have had will would can could may might must should shall do does did cannot
said say made make took take won lost beat cut hit put set rose fell grew found left met led held told gave got went came
saw ran paid sold bought built began became kept sent spent broke wrote want need include remain show""".split())
DANGLING = frozenset(("the", "a", "an", "and", "or", "but", "of", "because", "their", "its", "although"))
# A sentence also ends where the next one starts without a full stop, or in lower case.
BREAK = re.compile(r"(?<=[a-z]) (?=(?:This|That|These|It|There|In|However|Moreover|Furthermore|First|Overall)\b)|(?<=[a-z]{4}[.!?]) ")
TOKEN = re.compile(r"[\w'’-]+|[,;:]")


def shape(sentence):
    tokens = TOKEN.findall(sentence)
    words = [token.lower() for token in tokens if token not in ",;:"]
    if not words:
        return 1.0
    score = 1.0 if VERBS.intersection(words) else 0.9 if any(w.endswith(("ed", "s", "n't")) for w in words[1:]) else 0.45
    bare = max((len(list(run)) for content, run in groupby(tokens, lambda t: t.islower() and t not in STOPWORDS) if content), default=0)
    score *= (0.4 + 0.6 * ramp(len(words), 1, 6)) * (0.1 + 0.9 * ramp(bare, 13, 4))
    score *= 1.0 if sentence.rstrip("\"'”’) ").endswith((".", "!", "?")) else 0.4
    score *= 0.4 if words[-1] in DANGLING or any(a == b and a in DANGLING for a, b in zip(words, words[1:])) else 1.0
    return score * (0.6 if sentence[0].islower() else 1.0)


def judge(case: Case) -> Verdict:
    if not case.response.is_blank and not case.response.is_english:
        return None
    scored = sorted({(shape(part), part) for s in case.response.core.sentences
                     if s.words and not s.endswith(":") and s not in case.response.headings for part in BREAK.split(s)})
    if case.response.is_blank or not scored:
        return 0.0, "no sentences"
    others = sum(1 - score for score, _ in scored[1:])
    return scored[0][0] * 0.7 ** others, f"least complete sentence: {scored[0][1][:100]!r}"
