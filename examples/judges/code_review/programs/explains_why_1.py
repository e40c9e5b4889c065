"""A clause of reason or consequence holds real information, and is not just more connectives."""

import re

from judgec.kit import Case, Text, Verdict, saturate, stem

LINKING = re.compile(
    r"\b(?:as a result|in (?:contrast|conclusion|addition|other words|summary|turn)|for (?:example|instance|this reason)|"
    r"on the other hand|because of this|it follows that|(?:this|which) means that|therefore|thus|hence|consequently|"
    r"however|moreover|furthermore|additionally|accordingly|nevertheless|similarly|specifically|firstly|secondly|finally)\b,?"
)
REASON = re.compile(
    r"\b(?:because|since|otherwise|so that|or else|to (?:avoid|prevent|ensure|keep|stop)|prevents|avoids|ensures|"
    r"causes?|leads? to|results? in|allows|lets|means|risks|which(?= \w+s\b)|will|would|makes|so(?= (?:the|it|we|an?) )|"
    r"as written|(?=(?:loses|leaks|crashes|breaks|fails|hides|exposes|corrupts|slows|raises|throws) ))\b(.+)"
)
HOLLOW = frozenset(stem(w) for w in ("said say told want like prefer better best good bad wrong right important matter "
                                     "reason practice way trust nice thing change explain just first second third "
                                     "result follow imply conclusion contrast example").split())


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    rated = []
    for sentence in case.answer.sentences:
        bare = Text(LINKING.sub(" ", sentence.lowered))
        match = REASON.search(bare)
        if not match or bare.word_count < 0.6 * sentence.word_count or bare.vagueness > 0.5:
            continue
        clause = Text(match.group(1))
        content = clause.specifics - HOLLOW
        if len(content) >= 2:
            rated.append((saturate(len(content), 2) * (1 - clause.vagueness), match.group(0)))
    if not rated:
        return 0.0, "no informative reason or consequence is given"
    return max(rated)[0], f"reason: {max(rated)[1][:140]!r}"
