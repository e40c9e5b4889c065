"""Conclusions come with grounds: reasons that say something beyond the claim, or written working."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, equations, saturate

CALLS = Phrases("why", "explain", "justify", "prove", "show your", "reasoning", "derive", "solve", "calculate", "should i", "which is better")
REASON = re.compile(r"\b(?:because|since|given that|due to|owing to|so that|which means)\b")
RESULT = re.compile(r"^(?:so|therefore|thus|hence|this means|that means|as a result)\b|, (?:so|therefore|hence)\b")
WORKING = re.compile(r"[\w)] ?[-+*/×÷^] ?[\w(][^=\n]{0,30}= ?-?[\w$]")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt.is_english or not case.response.is_english:
        return None
    grounds, previous, quote = set(), frozenset(), ""
    for s in case.answer.sentences:
        reason, result = REASON.search(s.lowered), RESULT.search(s.lowered)
        if reason and s.specifics & (previous | case.prompt.specifics):
            grounds |= Text(s.lowered[reason.end():]).specifics - Text(s.lowered[:reason.start()]).specifics
            quote = quote or s[:80]
        elif result:
            premise = Text(s.lowered[:result.start()]).specifics or previous
            conclusion = Text(s.lowered[result.end():]).specifics
            if premise & conclusion:
                grounds |= premise - conclusion
                quote = quote or s[:80]
        previous = s.specifics
    working = len(set(WORKING.findall(case.answer)))
    wrong = sum(not e.holds for e in equations(case.response.plain))
    support = len(grounds) + 3 * max(0, min(working, 5) - 2 * wrong) + saturate(len(case.answer.specifics - case.prompt.keywords), 12)
    needed = CALLS.count(case.prompt) or len(case.prompt.numbers) > 1
    score = saturate(support, 3) if needed else 0.6 + 0.3 * saturate(support, 1)
    return score, f"{len(grounds)} terms of grounds, {working} worked steps; called for: {bool(needed)}; {quote!r}"
