"""The reply shows distinct kinds of courtesy, and loses heavily for stock insults or blame."""

from judgec.kit import Case, Phrases, Verdict, saturate

COURTESIES = (
    Phrases("sorry", "apologies", "apologise", "apologize", "regret"),
    Phrases("thank you", "thanks", "appreciate", "grateful"),
    Phrases("please", "kindly", "could you", "would you", "feel free", "let us know", "let me know"),
    Phrases("happy to", "glad to", "gladly", "of course", "my pleasure", "welcome"),
    Phrases("i understand", "we understand", "frustrating", "disappointing", "upsetting"),
)
HOSTILE = Phrases(
    "your fault", "your own fault", "your mistake", "your own mistake", "you failed to",
    "you neglected", "you should have known", "you should have read", "you should have checked",
    "you caused", "careless", "stupid", "idiot", "lazy", "shut up", "go away", "calm down",
    "not our problem", "not my problem", "get over it", "wasting our time", "wasting my time",
    "stop complaining", "learn to read", "tough luck", "obviously", "already told you",
)
EXCUSED = Phrases("not your", "isn't your", "wasn't your", "no way your", "our fault", "our mistake")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    hostile = sorted({p for s in case.response.sentences if not EXCUSED.count(s) for p in HOSTILE.found(s)})
    if hostile:
        return 0.3 / len(hostile), f"rude or blaming: {hostile[:4]}"
    shown = [p for kind in COURTESIES for p in kind.found(case.answer)[:1]]
    return 0.55 + 0.45 * saturate(len(shown), 1), f"no stock blame; courtesies: {shown}"
