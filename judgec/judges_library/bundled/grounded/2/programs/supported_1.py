"""Each sentence's content words and numbers are in the source. The weakest sentence counts most."""

from statistics import fmean

from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, not_applicable, ramp, share, why_not_english

COURTESIES = Phrases("thanks", "thank you", "hello", "hi", "dear", "sorry", "regards", "let me know", "let us know")


def is_claim(sentence: Text) -> bool:
    # A courtesy has a content word or two of its own, as in "Thanks for asking."
    allowed = 2 if COURTESIES.count(sentence) else 0
    return len(sentence.specifics) > allowed or bool(sentence.numbers)


def judge(case: Case) -> Verdict:
    source, prompt = case.context, case.prompt
    if not case.response.words:
        return 0.0, "empty"
    if not source.strip():
        return cannot_tell("the row has no context")
    if why := why_not_english(case.response):
        return cannot_tell(why)
    known, numbers = source.keywords | prompt.keywords, source.numbers | prompt.numbers
    # An answer may do no more than quote its source, but beside other claims a quotation earns nothing.
    claims = [claim for claim in case.answer.sentences or case.response.core.sentences if is_claim(claim)]
    if not claims:
        return not_applicable("the response makes no claim")
    scored = [
        (ramp(share(claim.specifics, known), 0.1, 1) * (0.3 if claim.numbers - numbers else 1), claim)
        for claim in claims
    ]
    worst, claim = min(scored)
    return 0.75 * worst + 0.25 * fmean(score for score, _ in scored), f"least supported: {claim[:120]!r}"
