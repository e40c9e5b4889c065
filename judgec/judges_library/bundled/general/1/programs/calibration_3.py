"""Confidence suits the question: forecasts and advice allow some qualification, while plain facts need little."""

from judgec.kit import Case, Phrases, Verdict, is_negated, saturate

UNCERTAIN = Phrases("will", "predict", "forecast", "future", "next year", "should i", "likely", "chance", "safe", "risk", "estimate")
LIMITS = Phrases("usually", "often", "typically", "likely", "probably", "tend to", "tends to", "roughly", "depends", "can", "if", "unless", "most")
DOUBT = Phrases("might", "maybe", "perhaps", "possibly", "may", "i think", "be wrong", "not sure", "really sure", "be sure", "hard to say", "arguably", "seems")
ABSOLUTE = Phrases("definitely", "guaranteed", "i guarantee", "absolutely", "always", "certain to", "without exception", "undoubtedly",
                   "for everyone", "no doubt", "without a doubt")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt.is_english or not case.response.is_english:
        return None
    text = case.response.core
    uncertain = bool(UNCERTAIN.count(case.prompt))
    # Only sentences tied to the subject earn credit or offset faults.
    topic, tied = set(case.prompt.specifics), []
    for s in case.answer.sentences:
        if not tied or s.specifics & topic:
            tied.append(s)
            topic |= s.specifics
    claims = max(1, sum(len(s.specifics) >= 2 for s in tied))
    absolutes = sum(ABSOLUTE.count(s) * (0.4 if is_negated(s) else 1.0) for s in text.sentences)
    over = absolutes / claims**0.7 * (2.0 if uncertain else 1.0)
    under = max(0.0, DOUBT.count(text) / claims - (1.0 if uncertain else 0.5))
    qualified = any(LIMITS.count(s) + DOUBT.count(s) and len(s.specifics) >= 3 for s in tied)
    fit = (0.8 if uncertain and not qualified else 1.0) / (1 + 1.5 * over + 1.5 * under)
    substance = saturate(len(topic - case.prompt.keywords) + 5 * bool(case.response.code_blocks), 2)
    reason = f"uncertain question: {uncertain}; absolutes {list(ABSOLUTE.found(text))[:3]}, doubts {list(DOUBT.found(text))[:3]}"
    return fit * (0.6 + 0.4 * substance), reason
