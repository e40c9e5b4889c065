"""An early, on-topic sentence gives the type of answer that the question calls for, or plainly declines."""

import re

from judgec.kit import Case, Text, Verdict, saturate, share

DECLINE = re.compile(r"\b(?:passage|context|source|document|text)s?\b.{0,30}(?:not|n't) (?:\w+ )?(?:say|state|mention|specify|give|provide|contain|answer)|\bno information\b|\bnot (?:stated|mentioned|specified)\b")
TYPES = (
    (r"\bwhen\b|\bwhat (?:time|year|date|day)\b", r"\d|day\b|\b(?:noon|midnight|after|before|during|once|spring|summer|autumn|winter|january|february|march|april|may|june|july|august|september|october|november|december)\b"),
    (r"\bwhy\b|\bwhat caus", r"\b(?:because|due to|since|caus\w+|result\w*|owing|reason|led to|so that|in order)\b"),
    (r"^(?:is|are|was|were|do|does|did|can|will|should|has|have)\b", r"\b(?:yes|no|not|is|are|was|can|does|only)\b|n't"),
)
AMOUNT = re.compile(r"\bhow (?:much|many|long|far|old|tall|high|big|heavy|fast)\b")


def fits(question: Text, sentence: Text) -> bool:
    if AMOUNT.search(question.lowered):
        return bool(sentence.numbers - question.numbers)
    if re.search(r"^(?:who|where)\b", question.lowered):
        return any(w not in question.lowered for w in sentence.names) or bool(re.search(r"\b(?:by|in|at) the\b", sentence))
    for asks, gives in TYPES:
        if re.search(asks, question.lowered):
            return bool(re.search(gives, sentence.lowered))
    return len(sentence.specifics - question.keywords) >= 2


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.keywords or not case.response.is_english:
        return None
    question = case.prompt.questions[-1] if case.prompt.questions else case.prompt
    declined = DECLINE.search(case.response.core.lowered)
    best = (0.8, f"declines: {declined.group()!r}") if declined else (0.0, "no answer")
    for place, sentence in enumerate(case.answer.sentences):
        topic = 0.3 + 0.7 * share(question.keywords, sentence.keywords)
        best = max(best, (topic * (1.0 if fits(question, sentence) else 0.3) * (1 - saturate(place, 8)), f"best: {sentence[:100]!r}"))
    return best
