"""The response's statements can be traced to phrases of the context, with no long stretch of new material."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, not_applicable, saturate, stem, why_not_english

SPACED = re.compile(r" ['’] (?=(?:s|t|m|d|re|ve|ll)\b)")
CHAT = frozenset(stem(w) for w in "yes yeah oh wow well sure know think believe heard love like cool nice great fun interesting exciting".split())


def judge(case: Case) -> Verdict:
    if not case.context:
        return cannot_tell("the row has no context")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    source = Text(case.context.replace("-", " "))
    links = {frozenset(pair) for gap in range(1, 7) for pair in zip(source.stems, source.stems[gap:])}
    text = Text(SPACED.sub("'", case.response.core).replace("-", " "))
    traced, total, longest = 0.0, 0, ()
    for sentence in dict.fromkeys(s for s in text.sentences if not s.endswith("?")):
        terms = [t for t in sentence.stems if t in sentence.specifics and t not in CHAT]
        run = ()
        for index, term in enumerate(terms):
            total += 1
            if term in source.keywords:
                beside = terms[max(0, index - 1):index] + terms[index + 1:index + 2]
                traced += 1.0 if not beside or any(frozenset((term, other)) in links for other in beside) else 0.7
                run = ()
            else:
                run += (term,)
                longest = max(longest, run, key=len)
    if not total:
        return not_applicable("the response states no fact")
    invented = sorted(name for name in text.names if name not in source.lowered and stem(name) not in source.keywords)
    invented += sorted(text.numbers - source.numbers - {1.0})
    score = traced / total * (1 - 0.7 * saturate(max(0, len(longest) - 1), 3)) * 0.55 ** len(invented)
    return score, f"longest untraced stretch: {' '.join(longest[:8])!r}; new names or figures: {invented[:4]}"
