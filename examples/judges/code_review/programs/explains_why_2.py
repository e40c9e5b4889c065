"""A cause-and-effect clause says something specific about the program, not about the reviewer's wishes."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, saturate, stem

LINK = re.compile(r"\b(?:because|since|otherwise|or else|so that|so|without|which means|to avoid|to prevent|leads? to"
                  r"|results? in|caus(?:es?|ing)|lets|allows?|prevents?|avoids|ensures|risks|makes|leaves|raises"
                  r"|throws|crashes|fails|breaks|leaks|exposes|will|would|won't|can|could|may|might)\b(?! (?:you|we)\b)")
SIGNPOST = re.compile(r"\b(?:for (?:example|instance|this reason)|in (?:other words|contrast|conclusion|addition|fact"
                      r"|particular|summary|short|turn)|as a (?:result|consequence)|on the other hand|(?:this|that) means"
                      r"|due to|specifically|consequently|therefore|however|moreover|furthermore|finally|thus|hence)\b")
PERSONAL = re.compile(r"\b(?:i|i'd|i'm|me|my|please|trust)\b")
WORD = re.compile(r"\w+")
EMPTY = frozenset(stem(w) for w in (
    "important matter matters better bad good best practice practices reason reasons needed necessary problem problems "
    "issue issues said right wrong nice code change fix thing things critical essential serious first second third "
    "example result means follows case stay remain").split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    best, evidence = 0.0, "gives no cause or effect"
    for sentence in case.answer.sentences:
        if sentence.vagueness > 0.6 or len(SIGNPOST.findall(sentence.lowered)) > 2:
            continue  # connectives with nothing to connect
        text = SIGNPOST.sub(" ", sentence.lowered[:600])
        for link in LINK.finditer(text):
            clause = LINK.sub(" ", text[link.end():])
            if PERSONAL.search(clause[:25]) or text[:link.start()].split()[-1:] in (["you"], ["we"], ["i"]):
                continue
            detail = ({stem(w) for w in WORD.findall(clause)[:16] if w not in STOPWORDS} & sentence.specifics) - EMPTY
            value = len(detail - case.prompt.keywords) + 0.5 * len(detail & case.prompt.keywords)
            if value > best:
                best, evidence = value, f"reason: {text[link.start():][:90]!r}"
    return saturate(best, 1.8), evidence
