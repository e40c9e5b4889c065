"""Talks about the subject, rather than in the stock phrases that fit any conversation."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, why_not_english

STOCK = Phrases(
    "i think", "i guess", "i wonder", "i bet", "not sure", "don't know", "i see", "i agree", "that is true",
    "that's true", "sounds good", "that's nice", "me too", "okay", "ok", "cool", "yeah", "interesting", "i suppose",
)  # fmt: skip


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    turn = case.answer
    stock = STOCK.count(turn) + turn.counts["i"]
    particulars = min(len(turn.specifics), 15)
    return particulars / (particulars + 2 * stock + 3), f"stock phrases: {STOCK.found(turn)}"
