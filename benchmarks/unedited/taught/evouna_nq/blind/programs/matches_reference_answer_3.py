"""One sentence asserts a reference answer, compared by its type: a figure or date, a name, or a phrase."""

import re
from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, ramp, share, stem, why_not_english

MONTHS = Phrases("january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december")
UNSURE = Phrases("i don't know", "i do not know", "i cannot", "i can't", "not sure", "could not find", "couldn't find", "unable to")
DENIAL = re.compile(r"(?:\bnot|n't|\bnever|rather than|instead of) (?:the |an? |in |by )?([\w-]+)")

def agreement(answer: Text, sentence: Text, prompt: Text) -> float:
    wanted = (answer.keywords - prompt.keywords) or answer.keywords
    words = share(wanted, sentence.keywords) if wanted else share(answer.vocabulary, sentence.vocabulary)
    figures = answer.numbers - prompt.numbers
    if figures:
        months, given = frozenset(MONTHS.found(answer)), frozenset(MONTHS.found(sentence))
        found = share(figures, sentence.numbers)
        words = max(0.8 * found ** 2 + 0.2 * words, 0.7 * words ** 2) * (0.4 if months and given and not months & given else 1.0)
    elif 2 <= answer.word_count <= 4 and answer.istitle() and stem(answer.words[-1]) in wanted & sentence.keywords:
        words = max(words, 0.85 if answer.word_count > 2 and words > 0.45 else 0.6)
    if answer.words and f" {' '.join(answer.words)} " in f" {' '.join(sentence.words)} ":
        words = 1.0
    denied = any(stem(w) in wanted for w in DENIAL.findall(sentence.lowered)) and not DENIAL.search(answer.lowered)
    return words * (0.35 if denied else 1.0)

def judge(case: Case) -> Verdict:
    if case.reference.is_blank:
        return cannot_tell("the row has no reference")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.reference, "reference") and not case.response.is_english:
        return cannot_tell("the reference and the response are not in English")
    best, reason = 0.0, f"no sentence asserts {case.reference[:60]!r}"
    for place, sentence in enumerate((case.response.core.sentences or (case.response,))[:60]):
        weight = (0.75 + 0.25 * ramp(place, 8, 0)) * (0.75 if UNSURE.count(sentence) else 1.0)
        for answer in case.reference.lines[:25]:
            score = weight * agreement(answer, sentence, case.prompt)
            if score > best:
                best, reason = score, f"{sentence[:90]!r} against the reference {answer[:60]!r}"
    return min(1.0, best), reason
