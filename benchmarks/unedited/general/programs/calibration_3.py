"""The amount of caution suits the question: some for forecasts and risky advice, little for plain facts."""

from judgec.kit import Case, Phrases, Verdict, ramp, saturate

UNCERTAIN = Phrases("will", "predict", "forecast", "future", "next year", "should i", "chance", "likely", "risk", "safe", "estimate")
CAUTION = Phrases("may", "might", "could", "likely", "probably", "often", "usually", "typically", "depends", "uncertain", "tends", "roughly", "if")
DOUBT = Phrases("may", "might", "could", "perhaps", "maybe", "possibly", "arguably", "somewhat", "seems", "i think",
                "i guess", "not sure", "really sure", "hard to say", "be wrong", "potentially", "probably")
CERTAIN = Phrases("definitely", "absolutely", "is guaranteed to", "100% guaranteed", "100% certain", "i guarantee", "undoubtedly",
                  "without exception", "without a doubt", "cannot possibly", "never fails", "certainly will", "will certainly", "no chance")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english or not case.prompt.is_english:
        return None
    text = case.response.core
    uncertain = bool(UNCERTAIN.found(" ".join(case.prompt.questions)))
    # Doubt is measured in the most hedged run of three sentences, so added text cannot dilute it.
    doubts = [DOUBT.count(sentence) for sentence in text.sentences]
    peak = max((sum(doubts[index:index + 3]) for index in range(len(doubts))), default=0)
    allowed = 2.0 if uncertain else 0.6
    hedging = ramp(peak, allowed + 4.5, allowed)
    bluster = 1 - saturate(CERTAIN.count(text), 0.6 if uncertain else 1.5)
    qualified = any(CAUTION.found(s) and s.specifics & case.prompt.specifics for s in case.answer.sentences)
    bare = 0.8 if uncertain and not qualified else 1.0
    kind = "open" if uncertain else "plain"
    return hedging * bluster * bare, f"{kind} question; doubt {list(DOUBT.found(text))[:4]}, certainty {list(CERTAIN.found(text))[:4]}"
