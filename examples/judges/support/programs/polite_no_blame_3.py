"""The reply is as polite as its harshest sentence: scorn, scolding, curt orders and shouting count against it."""

import re

from judgec.kit import Case, Phrases, Text, Verdict

SCORN = Phrases("stupid", "idiot", "dumb", "moron", "pathetic", "whining", "shut up", "your problem alone",
                "don't care", "too bad", "deal with it yourself", "common sense", "wasting our time")
EDGE = Phrases("obviously", "clearly states", "as i already", "as we already", "you probably", "you must have")
FAULT = Phrases("fault", "blame", "failed", "caused", "careless", "ignored", "forgot", "neglected", "bothered")
CUSTOMER = Phrases("your own", "your fault", "yourself", "you failed", "you ignored", "you forgot", "you caused")
SOFT = Phrases("please", "kindly", "sorry", "apologies", "thanks", "thank you", "happy to", "gladly")
EXCUSE = Phrases("not your", "isn't your", "wasn't your", "our fault", "don't blame", "if you")
SCOLD = re.compile(r"\byou (?:should|shouldn't|ought to) have (?!received|been|an?\b|the\b|it\b|your\b|to\b|had\b)|^(?:seriously|really)\W*\?")
ORDER = re.compile(r"(?:just |go )?(?:send|read|stop|check|look|wait|try|pay)\b")


def harshness(sentence: Text) -> float:
    score = 2.0 * len(SCORN.found(sentence)) + 0.5 * len(EDGE.found(sentence))
    if not EXCUSE.count(sentence):
        score += 2.0 * bool(FAULT.count(sentence) and CUSTOMER.count(sentence))
        score += 1.5 * bool(SCOLD.search(sentence.lowered))
    score += 0.2 * bool(ORDER.match(sentence.lowered) and not SOFT.count(sentence))
    return score + 0.7 * (sentence.isupper() and sentence.word_count > 3)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    worst, quote = max(((harshness(s), str(s)) for s in case.response.sentences), default=(0.0, ""))
    courteous = SOFT.count(case.answer) > 0
    reason = f"harshest: {quote[:100]!r}" if worst else "no harsh sentence"
    return (1.0 if courteous else 0.75) / (1 + worst), f"{reason}; courteous wording: {courteous}"
