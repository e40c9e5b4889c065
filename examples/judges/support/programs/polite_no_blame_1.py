"""Courtesy of several kinds accompanies real content, with no insults or accusations."""

from judgec.kit import Case, Phrases, Verdict, saturate

COURTESIES = (
    Phrases("sorry", "apologies", "apologise", "apologize", "our mistake", "our fault"),
    Phrases("thank you", "thanks", "appreciate", "grateful"),
    Phrases("please", "could you", "would you", "feel free", "you're welcome to"),
    Phrases("happy to", "glad", "gladly", "of course", "let us know", "let me know", "here to help"),
    Phrases("i understand", "we understand", "disappointing", "frustrating", "upsetting"),
)
HOSTILE = Phrases(
    "your fault", "your own fault", "your mistake", "your problem", "you should have", "you failed",
    "you forgot", "you caused", "you ignored", "you neglected", "you must have", "you probably",
    "if you had read", "stupid", "idiot", "ridiculous", "careless", "lazy", "obviously", "wasting our",
    "not our problem", "not my problem", "calm down", "deal with it", "shut up", "stop complaining",
)
ABSOLVING = Phrases("not your fault", "isn't your fault", "wasn't your fault", "you should have received")


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    kinds = [group.found(case.answer)[0] for group in COURTESIES if group.count(case.answer)]
    faults = [s for s in case.response.sentences if HOSTILE.count(s) > ABSOLVING.count(s)]
    substance = saturate(len(case.answer.specifics), 3)
    score = (0.35 + 0.65 * saturate(min(len(kinds), 3), 0.7)) * (0.4 + 0.6 * substance)
    return score * 0.2 ** len(faults), f"courtesies: {kinds}; rude or blaming: {faults[:2]}"
