"""The comment's own sentences include an identifier from the diff, the more clearly used as code the better."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, saturate

NAME = re.compile(r"[A-Za-z_]\w*")
NOISE = re.compile(r"'[^'\n]*'|\"[^\"\n]*\"|(?:#|//) .*")
CODE_LINE = re.compile(r"^[+-](?![+-]{2})|[=({;]")
CODE_SHAPE = re.compile(r"_|[a-z][A-Z]|[a-z]\d")
RESERVED = STOPWORDS | frozenset((
    "def return const let var function func fn class import async await try except catch finally raise throw new "
    "else elif none null nil true false self public private static void int string pass break continue").split())


def is_heap(sentence):
    limit = 10 if sentence.endswith((".", "?", "!")) or "`" in sentence else 5
    return sentence.word_count >= limit and len(sentence.stems) > 0.8 * sentence.word_count


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    code = [NOISE.sub(" ", line) for line in case.source.lines if CODE_LINE.search(line)]
    names = {n for line in code for n in NAME.findall(line) if n.lower() not in RESERVED}
    if not names:
        return None, "no identifiers in the prompt"
    # Copied lines and heaps of keywords are not part of the comment.
    text = "\n".join(s for s in case.response.sentences
                     if not is_heap(s) and (s.vocabulary - case.source.vocabulary) & case.answer.vocabulary)
    marked = set(re.findall(r"`(\w+)", text)) | set(re.findall(r"(\w+)[`(\[]", text))
    weights = {n: 1.0 if CODE_SHAPE.search(n) else 0.9 if n in marked else 0.1 if len(n) < 3 else 0.7
               for n in names & set(NAME.findall(text))}
    if not weights:
        return 0.0, "no sentence names anything from the diff"
    return max(weights.values()) * (0.85 + 0.15 * saturate(len(weights) - 1, 1)), f"names {sorted(weights)[:5]}"
