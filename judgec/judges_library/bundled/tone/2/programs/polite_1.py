"""The message uses several kinds of courtesy, and no insults or put-downs."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, saturate, why_not_english

COURTESIES = (
    ("thanks", Phrases("thank you", "thanks", "appreciate", "grateful")),
    ("apology", Phrases("sorry", "apologize", "apologise", "apologies", "unfortunately", "i'm afraid", "we regret")),
    ("soft request", Phrases("please", "could you", "would you", "kindly", "if possible", "when you have")),
    ("offer", Phrases("happy to", "glad to", "let us know", "let me know", "feel free", "you're welcome")),
    ("greeting", Phrases("hello", "hi", "dear", "good morning", "regards", "best wishes", "sincerely")),
)
RUDE = Phrases(
    "stupid", "idiot", "dumb", "moron", "ridiculous", "pathetic", "useless", "lazy", "incompetent", "garbage",
    "shut up", "go away", "not my problem", "not our problem", "your fault", "wasting", "bothered to", "pestering",
    "whining", "deal with it", "get over it", "don't care", "don't ask", "damn", "crap", "obviously",
)  # fmt: skip


def judge(case: Case) -> Verdict:
    text, answer = case.response, case.answer
    if not text.words:
        return 0.0, "empty response"
    if why := why_not_english(text):
        return cannot_tell(why)
    kinds = [kind for kind, phrases in COURTESIES if phrases.found(answer)]
    rude = RUDE.found(text)
    score = (0.3 + 0.7 * saturate(len(kinds), 1)) * 0.3 ** len(rude)
    return score, f"courtesies: {kinds}; rude: {list(rude)[:4]}"
