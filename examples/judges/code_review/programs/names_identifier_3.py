"""A real sentence of the comment names something the diff defines, calls or uses; definitions count most."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, saturate

NAME = re.compile(r"[A-Za-z_]\w*")
STRING = re.compile(r"'[^'\n]*'|\"[^\"\n]*\"")
ROLES = (
    (0.7, re.compile(r"(?:[(\[.,=+*/<>]|\breturn|\bin|\bif) *([A-Za-z_]\w*)")),
    (0.8, re.compile(r"\b([A-Za-z_]\w*)[.\[]")),
    (0.9, re.compile(r"\b([A-Za-z_]\w*)\(")),
    (1.0, re.compile(r"\b([A-Za-z_]\w*) *[:+-]?=(?!=)")),
    (1.0, re.compile(r"\b(?:def|function|func|fn|class|const|let|var|for|as) +([A-Za-z_]\w*)")),
)
CODE_LINE = re.compile(r"^[+-](?![+-]{2})|[=({;]")
RESERVED = STOPWORDS | frozenset(
    "def return const let var function class import async await try catch else new none null true false self".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    code = "\n".join(STRING.sub(" ", line) for line in case.source.lines if CODE_LINE.search(line))
    roles = {n: weight for weight, pattern in ROLES for n in pattern.findall(code) if n.lower() not in RESERVED}
    if not roles:
        return None, "no identifiers in the prompt"
    best, evidence = 0.0, "no sentence names anything from the diff"
    for sentence in case.response.sentences:
        limit = 10 if sentence.endswith((".", "?", "!")) or "`" in sentence else 5
        heap = sentence.word_count >= limit and len(sentence.stems) > 0.8 * sentence.word_count
        if heap or not (sentence.vocabulary - case.source.vocabulary) & case.answer.vocabulary:
            continue  # a heap of keywords, or a line copied from the diff
        named = sorted({(roles[w] * (1.0 if len(w) > 2 else 0.6), w) for w in NAME.findall(sentence) if w in roles})
        score = named[-1][0] * (0.85 + 0.15 * saturate(len(named), 1)) if named else 0.0
        if score > best:
            best, evidence = score, f"names {named[-1][1]!r} in {sentence[:80]!r}"
    return best, evidence
