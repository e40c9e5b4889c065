"""The message is free of slang, text-speak and insults, and uses the courtesies of business writing."""

import re

from judgec.kit import Case, Phrases, Verdict, cannot_tell, saturate, why_not_english

CASUAL = Phrases(
    "lol", "lmao", "omg", "haha", "btw", "tbh", "idk", "u", "ur", "pls", "plz", "thx", "tmrw", "gonna", "wanna",
    "gotta", "kinda", "dunno", "ain't", "yo", "bro", "dude", "yikes", "oops", "nah", "nope", "yep", "yeah", "umm",
    "ugh", "wow", "my bad", "whatever", "totally", "thingy", "stuff", "cool", "hit me up", "hey",
)  # fmt: skip
HOSTILE = Phrases(
    "stupid", "idiot", "damn", "crap", "shit", "sucks", "shut up", "sick of", "whining", "ridiculous", "not my problem",
)  # fmt: skip
BUSINESS = Phrases(
    "dear", "thank you", "please", "apologize", "apologise", "regret", "appreciate", "regards", "sincerely",
    "would like",
)  # fmt: skip
STRETCHED = re.compile(r"([a-vx-z])\1\1")


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if why := why_not_english(text):
        return cannot_tell(why)
    casual, hostile = CASUAL.found(text), HOSTILE.found(text)
    faults = len(casual) + 2.5 * len(hostile) + len(STRETCHED.findall(text.core.lowered)) + len(text.emoji)
    courtesies = BUSINESS.found(case.answer)
    score = (1 - saturate(faults, 1.5)) * (0.7 + 0.3 * saturate(len(courtesies), 1))
    return score, f"casual: {list(casual)[:5]}; hostile: {list(hostile)[:3]}; courtesies: {list(courtesies)[:4]}"
