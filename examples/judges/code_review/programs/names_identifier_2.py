"""The code references in the comment's own sentences resolve to the diff, rather than being absent or invented."""

import re

from judgec.kit import STOPWORDS, Case, Verdict

NAME = re.compile(r"[A-Za-z_]\w*")
STRING = re.compile(r"'[^'\n]*'|\"[^\"\n]*\"")
CODE_LINE = re.compile(r"^[+-](?![+-]{2})|[=({;]")
REFERENCE = re.compile(r"`[^`\n]+`|\b[A-Za-z_]\w*(?=\(|\[|\.[a-z_])|\b\w*(?:\w_\w|[a-z][A-Z])\w*")
RESERVED = STOPWORDS | frozenset((
    "def return const let var function func fn class import async await try except catch finally raise throw new "
    "else elif none null nil true false self public private static void int string pass break continue").split())


def is_heap(sentence):
    limit = 10 if sentence.endswith((".", "?", "!")) or "`" in sentence else 5
    return sentence.word_count >= limit and len(sentence.stems) > 0.8 * sentence.word_count


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    known = {n for line in case.source.lines if CODE_LINE.search(line)
             for n in NAME.findall(STRING.sub(" ", line)) if n.lower() not in RESERVED}
    if not known:
        return None, "no identifiers in the prompt"
    # Copied lines and heaps of keywords are not part of the comment.
    text = "\n".join(s for s in case.response.sentences
                     if not is_heap(s) and (s.vocabulary - case.source.vocabulary) & case.answer.vocabulary)
    references = {n for span in REFERENCE.findall(text) for n in NAME.findall(span) if n.lower() not in RESERVED}
    real = (references & known) | {w for w in NAME.findall(text) if w in known and len(w) > 2}
    if not real:
        return 0.0, f"no reference resolves to the diff: {sorted(references)[:5]}"
    unknown = references - known
    precision = len(real) / (len(real) + len(unknown))
    clarity = 1.0 if references & known else 0.8
    return clarity * (0.6 + 0.4 * precision), f"in the diff: {sorted(real)[:5]}; not in it: {sorted(unknown)[:5]}"
