"""No passage is dense with claims of certainty or with hedges, though an occasional hedge is free."""

from judgec.kit import Case, Phrases, Verdict, saturate

SURE = Phrases("definitely", "guaranteed", "absolutely", "undoubtedly", "without a doubt", "without exception", "no doubt", "certain to",
               "unquestionably", "cannot lose", "can't lose", "never fails", "always works", "for everyone", "zero risk", "100% sure", "trust me")
HEDGES = Phrases("might", "may", "maybe", "perhaps", "possibly", "could be", "i think", "i guess", "somewhat", "arguably", "seems",
                 "not sure", "not really sure", "can't be sure", "hard to say", "be wrong", "potentially", "conceivably", "sort of")
DENIED = Phrases("not guaranteed", "never guaranteed", "isn't guaranteed", "not for everyone", "not certain to", "nothing is guaranteed")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    text = case.response.plain
    boasts = [max(0, SURE.count(s) - DENIED.count(s)) for s in text.sentences]
    hedges = [HEDGES.count(s) for s in text.sentences]
    # The worst three sentences in a row set the score, so that added text cannot dilute them.
    excess = max((1.5 * sum(boasts[at:at + 3]) + max(0, sum(hedges[at:at + 3]) - 1.5) for at in range(len(hedges))), default=0.0)
    said = {t for at, s in enumerate(case.answer.sentences) if not at or s.specifics & case.prompt.specifics for t in s.specifics}
    substance = saturate(len(said - case.prompt.keywords) + 5 * bool(case.response.code_blocks), 2)
    score = (1 - saturate(excess, 1.8)) * (0.65 + 0.35 * substance)
    return score, f"certainty: {list(SURE.found(text))[:4]}; hedges: {list(HEDGES.found(text))[:4]}"
