"""The comment has technical substance and no insults or remarks on the author's ability."""

from judgec.kit import Case, Phrases, Verdict, saturate

PERSONAL = Phrases(
    "idiot", "moron", "fool", "incompetent", "amateur", "clueless", "careless", "stupid", "noob", "ashamed",
    "embarrassing", "pathetic", "too lazy", "so lazy", "are lazy", "you're lazy", "being lazy", "laziness",
    "you always", "you are always", "you clearly", "you obviously", "you don't understand", "you don't know",
    "you have no idea", "did you even", "do you even", "have you ever", "are you serious", "learn to", "learn how",
    "whoever wrote", "who wrote", "what were you thinking", "wrong with you", "people like you", "your brain",
    "any competent", "even a beginner", "even a junior", "know better", "who hired", "be fired", "as usual",
    "bad programmer", "terrible programmer", "bad developer", "terrible developer", "go back to school",
)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    attacks = PERSONAL.found(case.response.plain)
    if attacks:
        return 0.2 / len(attacks), f"personal remarks: {list(attacks[:4])}"
    anchored = [s for s in case.answer.sentences if s.vocabulary & case.prompt.vocabulary and s.specifics & case.prompt.keywords]
    detail = max((len(s.specifics) for s in anchored or case.answer.sentences), default=0)
    return 0.35 + (0.65 if anchored else 0.5) * saturate(detail, 2), "no personal remarks"
