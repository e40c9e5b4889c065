"""A sentence on the question's subject holds the kind of answer that the question word calls for."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, saturate, share

AMOUNT = re.compile(r"\b(?:how (?:much|many|long|far|old|tall|big|heavy)|what (?:time|year|date)|when (?:did|does|is|was|will))\b")
CAUSE = Phrases("because", "due to", "caused", "since", "result", "owing to", "led to", "so that", "reason")
TIME = Phrases("noon", "midnight", "sunrise", "sunset", "daily", "spring", "summer", "autumn", "winter", "after", "before")
GAP = Phrases("do not say", "does not say", "don't say", "doesn't say", "do not mention", "does not mention",
              "don't mention", "do not specify", "do not state", "do not give", "do not contain", "do not provide",
              "do not answer", "no information", "not stated", "not mentioned", "not specified", "cannot be determined")


def fit(sentence: Text, question: Text) -> float:
    new = sentence.specifics - question.keywords
    typed = bool(new)
    if AMOUNT.search(question.lowered):
        typed = bool({q.value for q in sentence.quantities} - question.numbers or TIME.count(sentence))
        typed = typed or 0.4 * bool(sentence.numbers - question.numbers)
    elif "who" in question.words[:2]:
        typed = any(w not in question.lowered for w in sentence.names) or 0.2 * bool(new)
    elif "why" in question.words[:2]:
        typed = bool(CAUSE.count(sentence)) or 0.3 * bool(new)
    return (0.1 + 0.9 * typed) * (0.3 + 0.7 * share(question.keywords, sentence.keywords)) * saturate(len(new), 0.3)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.prompt or not case.response.is_english:
        return None
    rated = [(fit(s, case.prompt), str(s)) for s in case.answer.sentences if not GAP.count(s)]
    available = max((fit(s, case.prompt) for s in case.context.core.sentences), default=0.0)
    rated += [((0.6 + 0.4 * share(case.prompt.keywords, s.keywords)) * (1 - 0.8 * available ** 2), str(s))
              for s in case.response.core.sentences if GAP.count(s)]
    score, quote = max(rated, default=(0.0, ""))
    return score, f"closest thing to an answer: {quote[:140]!r}"
