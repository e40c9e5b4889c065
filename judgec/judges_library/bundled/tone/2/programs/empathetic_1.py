"""Words of sympathy, in the writer's own sentences, are tied to the details of what the person said."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, saturate, share, why_not_english

SYMPATHY = Phrases(
    "sorry", "apologize", "apologise", "condolences", "understand", "understandable", "no wonder", "can see why",
    "can imagine", "can only imagine", "know how", "must be", "must have been", "must feel", "sounds", "every right",
    "i hear you", "i hear how", "makes sense", "frustrating", "stressful", "upsetting", "painful", "worrying",
    "disappointing", "congratulations", "glad to hear", "happy for you",
)  # fmt: skip
DISMISSIVE = Phrases(
    "calm down", "overreacting", "not a big deal", "no big deal", "your fault", "get over it", "not our problem",
)  # fmt: skip


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if not text.words:
        return 0.0, "empty response"
    if why := why_not_english(text):
        return cannot_tell(why)
    cues, details, mentioned = set(), set(), set()
    for sentence in case.answer.sentences:
        # The person's own words, copied back, acknowledge nothing.
        if sentence.lowered in prompt.lowered or share(sentence.ngrams(3), prompt.ngrams(3)) > 0.6:
            continue
        theirs = sentence.specifics & prompt.keywords
        mentioned |= theirs
        found = SYMPATHY.found(sentence)
        if found:
            cues |= set(found[:2])
            details |= theirs
    if not cues:
        return 0.1 * saturate(len(mentioned), 2), "no expression of sympathy"
    dismissive = DISMISSIVE.found(text)
    score = (0.1 + 0.35 * saturate(len(cues), 1) + 0.55 * saturate(len(details), 1.2)) * 0.3 ** len(dismissive)
    return score * (
        1 - text.repetition
    ), f"sympathy: {sorted(cues)[:4]}; about: {sorted(details)[:5]}; dismissive: {list(dismissive)}"
