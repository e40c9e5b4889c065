"""Code-like names in the comment are identifiers from the diff, not invented ones."""

import re

from judgec.kit import STOPWORDS, Case, Text, Verdict, saturate

WORD = re.compile(r"[A-Za-z_]\w*")
CODE_LIKE = re.compile(r"\b(?:\w*[A-Za-z]_\w+|[a-z]+[A-Z]\w*|[A-Za-z_]\w*(?=\())")
SPAN = re.compile(r"`([^`\n]+)`")
NOT_CODE = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'|#.*|//.*")
RESERVED = frozenset("def return function const let var if else for while in not and or with as class import from new true false none null int self this try".split())


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    lines = [line for line in case.prompt.splitlines() if line.startswith(("+", "-", " ")) and not line.startswith(("+++", "---"))]
    diff = {w for w in WORD.findall(NOT_CODE.sub(" ", "\n".join(lines) or case.prompt)) if w.lower() not in RESERVED}
    if not diff:
        return None
    pasted = {line.strip() for line in case.prompt.splitlines()}
    own = Text("\n".join(line for line in case.response.prose.splitlines() if line.strip() not in pasted))
    comment = " ".join(s for s in own.sentences if s.vocabulary & STOPWORDS)
    named = set(CODE_LIKE.findall(comment)) | {w for span in SPAN.findall(comment) for w in WORD.findall(span)}
    real = named & diff
    bare = {w for w in WORD.findall(comment) if w in diff and len(w) > 2 and w.lower() not in STOPWORDS}
    if not real:
        return 0.4 * saturate(len(bare), 1), f"no clear identifier from the diff; plain words: {sorted(bare)[:4]}"
    precision = len(real) / len(named)
    return 0.5 + 0.35 * saturate(min(len(real), 3), 0.7) + 0.15 * precision, f"names {sorted(real)[:5]}"
