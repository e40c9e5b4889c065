"""At every break between real sentences the subject carries across, and no connective claims a link that is missing."""

import re

from judgec.kit import STOPWORDS, Case, Text, Verdict, saturate

CLAIMED = re.compile(r"(?:therefore|thus|hence|however|nevertheless|as a result|consequently|afterwards|moreover|furthermore)\b")


def is_fragment(sentence: Text) -> bool:
    """A heading, label or heap of keywords: unpunctuated, and nearly without function words."""
    glue = sum(word in STOPWORDS for word in sentence.words) / max(1, sentence.word_count)
    return glue < 0.3 and sentence.rstrip()[-1:].isalnum()


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.specifics and not is_fragment(s)]
    if len(sentences) < 2:
        return (0.55, "one statement or code, so no links to check") if sentences or case.response.code_blocks else (0.35, "no full sentence to follow")
    roots = [frozenset(term[:5] for term in s.specifics) for s in sentences]
    topic = frozenset(term[:5] for term in case.prompt.specifics)
    marks = []
    for index in range(1, len(sentences)):
        sentence = sentences[index]
        before = frozenset().union(*roots[max(0, index - 3):index])
        after = frozenset().union(*roots[index:index + 2])
        carried = len(before & after) + (0.4 if roots[index] & topic else 0)
        mark = saturate(carried, 0.6)
        if not carried and not CLAIMED.match(sentence.lowered):
            mark = 0.12
        marks.append((mark, str(sentence)))
    low, weakest = min(marks)
    return 0.85 * sum(mark for mark, _ in marks) / len(marks) + 0.15 * low, f"weakest join ({low:.2f}) is before {weakest[:70]!r}"
