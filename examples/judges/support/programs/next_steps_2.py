"""The clearest next step says who acts, what they do, when, and how the customer will know."""

from judgec.kit import Case, Phrases, Text, Verdict, saturate

AHEAD = Phrases("will", "we'll", "i'll", "you'll", "it'll", "they'll", "going to", "should see",
                "should receive", "should arrive", "expect", "on its way", "next step", "please send",
                "please post", "please return", "please reply")
WHO = Phrases("i", "we", "i'll", "we'll", "team", "courier", "carrier", "warehouse", "bank", "you", "you'll")
WHEN = Phrases("today", "tomorrow", "now", "within", "once", "as soon as", "hours", "days", "week",
               "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SIGNAL = Phrases("email", "text", "call", "confirm", "confirmation", "tracking", "get back", "update",
                 "notify", "let you know", "card", "account", "receive")
EMPTY = Phrases("will not", "will never", "hope", "will understand", "will love", "will enjoy",
                "will always", "do our best", "will be missed")


def completeness(sentence: Text) -> float:
    if not AHEAD.count(sentence) or EMPTY.count(sentence):
        return 0.0
    slots = 0.3 + 0.15 * bool(WHO.count(sentence)) + 0.35 * bool(WHEN.count(sentence)) + 0.2 * bool(SIGNAL.count(sentence))
    return slots * saturate(len(sentence.specifics), 1.2)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    best = max(case.answer.sentences, key=completeness, default=None)
    if best is None or not completeness(best):
        return 0.0, "no next step is stated"
    return completeness(best), f"clearest next step: {best[:140]!r}"
