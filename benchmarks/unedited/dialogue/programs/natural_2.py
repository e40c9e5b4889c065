"""Even the weakest sentence joins up as spoken English, so that added text cannot hide a garbled one."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, ramp, saturate, share

DETERMINERS = frozenset("the an my your our their".split())
NO_NOUN = DETERMINERS | frozenset("of is was are were and or but to with for at i he she we they it".split())
SUBJECTS = frozenset("i he she we they".split())
NO_VERB = SUBJECTS | frozenset("of me him them us an".split())
DEBRIS = re.compile(r"<[^<>\s]{1,30}>|\{+[^{}\s]{1,30}\}+|\w*_\w+|\b[^\W\d]+:\s")


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    faults, weakest, quote = DEBRIS.findall(text), 1.0, ""
    for sentence in text.sentences:
        words = sentence.words
        for first, second in zip(words, words[1:]):
            broken = (first in DETERMINERS and second in NO_NOUN) or (first in SUBJECTS and second in NO_VERB)
            if broken or (first == second and first in STOPWORDS) or (first, second) == ("of", "in"):
                faults.append(f"{first} {second}")
        if len(words) < 4:
            continue
        glue = sum(w in STOPWORDS or "'" in w for w in words) / len(words)
        value = ramp(glue, -0.1, 0.4) * ramp(sentence.reading_ease, -20, 80) * (1 - sentence.repetition)
        if value < weakest:
            weakest, quote = value, sentence[:60]
    substance = saturate(len(case.answer.specifics), 0.7)
    score = weakest * (1 - saturate(len(faults), 0.7)) * (0.3 + 0.7 * substance)
    score *= (1 - text.repetition) * (1 - share(text.ngrams(4), case.prompt.ngrams(4)))
    return score, f"weakest sentence: {quote!r}; broken joins and debris: {faults[:4]}"
