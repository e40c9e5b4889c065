"""The comment gets early to a distinctive name from the changed lines, spelt as it is there."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, ramp, saturate

WORD = re.compile(r"[A-Za-z_]\w*")
LITERAL = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'|#.*|//.*")
RESERVED = frozenset("def return function const let var else class import new true false none null int self try except catch public void".split())


def distinctiveness(name: str, sentence: str) -> float:
    if "_" in name or re.search(r"[a-z][A-Z]", name):
        return 1.0
    if re.search(rf"[`.]{name}\b|\b{name}[`(\[]", sentence):
        return 0.9
    return 0.0 if name.lower() in STOPWORDS else 0.3 + 0.3 * ramp(len(name), 2, 8)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    changed = [line for line in case.prompt.lines if line.startswith(("+", "-")) and not line.startswith(("+++", "---"))]
    names = set(WORD.findall(LITERAL.sub(" ", "\n".join(changed) or case.prompt))) - RESERVED
    if not names:
        return None
    position, rated = 0, []
    for sentence in case.response.sentences:
        if sentence in case.prompt or not sentence.vocabulary & STOPWORDS:
            continue
        for word in WORD.findall(sentence):
            if word in names:
                rated.append((distinctiveness(word, sentence) * (1 - 0.4 * saturate(position, 20)), word))
            position += 1
    score, name = max(rated, default=(0.0, ""))
    return score, f"names {name!r}" if score else "names nothing from the changed lines"
