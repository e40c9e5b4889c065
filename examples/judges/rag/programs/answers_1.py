"""One sentence takes up the question's terms and adds something new, or says that the passages lack the answer."""

import re

from judgec.kit import Case, Verdict, saturate, share, stem

DECLINE = re.compile(r"(?:not|n't|never) (?:\w+ ){0,2}(?:say|state|mention|specif|provide|give|contain|answer|include)|\bno (?:information|mention|details)\b")
SOURCE = re.compile(r"\b(?:passage|context|source|document|text|information)s?\b")
FORMS = (("wrote", "written"), ("made", "make"), ("built", "build"), ("won", "win"), ("began", "begin"), ("sold", "sell"))
ASKING = frozenset(stem(w) for w in ("time", "much", "many", "long", "tell", "explain", "please"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    asked = case.prompt.keywords - ASKING
    if not asked or not case.response.is_english:
        return None
    best = (0.0, "nothing takes up the question")
    for sentence in case.response.core.sentences:
        said = set(sentence.keywords)
        for pair in FORMS:
            if sentence.vocabulary.intersection(pair):
                said.update(stem(word) for word in pair)
        cover = share(asked, said)
        if DECLINE.search(sentence.lowered) and SOURCE.search(sentence.lowered):
            answerable = any(asked <= s.keywords for s in case.context.sentences)
            best = max(best, (0.3 if answerable else 0.7 + 0.25 * cover, f"declines: {sentence[:100]!r}"))
        elif not sentence.endswith("?"):
            new = (sentence.specifics & case.answer.specifics) - case.prompt.keywords
            added = len(new) + len(sentence.numbers - case.prompt.numbers) + bool({"yes", "no"} & sentence.vocabulary)
            best = max(best, (cover ** 2 * saturate(min(added, 4), 0.3), f"answers: {sentence[:100]!r}"))
    return best
