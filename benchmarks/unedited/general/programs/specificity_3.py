"""Exact words that bear on the task outweigh abstract and catch-all ones; stray remarks earn next to nothing."""

import re

from judgec.kit import Case, Text, Verdict, ramp, saturate, stem

ABSTRACT = re.compile(r"[a-z]{3,}(?:tion|ment|ness|ity|ities|ance|ence|ism|ive|ally|ional|ient|ise|ize)s?")
CATCH_ALL = frozenset(stem(w) for w in (
    "various thing stuff aspect factor way approach method strategy practice tool place area option need kind type nice good best better "
    "different appropriate suitable usual regular basis general proper right depend number try use work find follow seem suit tend lots help"
).split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    text, prompt = case.response.core, case.prompt
    general = CATCH_ALL | {stem(word) for word in text.vocabulary - text.names if ABSTRACT.fullmatch(word)}
    exact = set(Text(" ".join(block.code for block in case.response.code_blocks)).specifics)
    anchors, listed = set(), {item.plain.words for item in case.response.bullets}
    for index, sentence in enumerate(case.answer.sentences):
        pinned = (sentence.numbers - prompt.numbers) | (sentence.names - prompt.vocabulary)
        terms = sentence.specifics - general
        if index == 0 or pinned or sentence.words in listed or terms & (exact | prompt.specifics):
            exact |= terms
            anchors |= pinned
    exact -= prompt.keywords
    loose = ((text.keywords - text.specifics) | (text.keywords & general)) - prompt.keywords
    weight = len(exact) + min(2 * len(anchors), len(exact) + 2)
    if not weight:
        return 0.0, "no particulars"
    score = ramp(weight / (weight + len(loose)), 0.25, 1) * (0.4 + 0.6 * saturate(weight, 6))
    return score, f"exact: {sorted(exact)[:5]}; general: {sorted(loose)[:5]}"
