"""The comment says something about a name that the diff defines, assigns or takes as a parameter."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, saturate

WORD = re.compile(r"[A-Za-z_]\w*")
DEFINED = re.compile(r"\b(?:def|function|func|fn|class|const|let|var|for|as)\s+([A-Za-z_]\w*)|\b([A-Za-z_]\w*)\s*[:+*-]?=(?!=)")
USED = re.compile(r"\b([A-Za-z_]\w*)(?=[(\[.),;])")
STRING = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'")


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    code = STRING.sub(" ", "\n".join(line for line in case.prompt.lines if line.startswith(("+", "-"))) or case.prompt)
    weights = {name: 0.8 for name in USED.findall(code)}
    weights.update({first or second: 1.0 for first, second in DEFINED.findall(code)})
    if not weights:
        return None
    rated = []
    for sentence in case.response.sentences:
        if sentence in case.prompt or not sentence.vocabulary & STOPWORDS:
            continue
        remark = saturate(len((sentence.specifics & case.answer.specifics) - case.prompt.keywords), 1)
        for name in set(WORD.findall(sentence)) & set(weights):
            marked = f"`{name}`" in sentence or f"{name}(" in sentence
            if marked or name.lower() not in STOPWORDS:
                clear = marked or "_" in name or name[1:] != name[1:].lower()
                rated.append((weights[name] * (1.0 if clear else 0.7) * (0.4 + 0.6 * remark), name))
    if not rated:
        return 0.0, f"mentions none of {sorted(weights)[:6]}"
    return max(rated)[0], f"comments on {max(rated)[1]!r}"
