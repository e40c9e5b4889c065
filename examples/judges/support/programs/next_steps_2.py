"""The clearest next step says who acts, what they do, when, and how the customer will know."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, saturate

AHEAD = re.compile(r"\bwill\b(?! not| never| always)|'ll\b|\bgoing to\b|\bshould (?:see|arrive|get|receive|appear|reach)\b|\bexpect\b|\bon its way\b")
WHO = Phrases("i", "we", "i'll", "we'll", "you'll", "team", "courier", "carrier", "driver", "warehouse", "bank")
WHAT = Phrases("send", "sent", "ship", "shipped", "dispatch", "refund", "refunded", "replace", "replacement",
               "reverse", "contact", "collect", "deliver", "arrive", "review", "investigate", "cancel",
               "exchange", "repair", "process", "issue", "credit", "check", "receive")
WHEN = re.compile(
    r"\b(?:today|tomorrow|tonight|now|once|as soon as (?!possible)|next week|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|\b(?:within|in|by|after) (?:[\w-]+ ){1,4}(?:minute|hour|day|week)s?\b"
)
NOTICE = Phrases("email", "text", "call", "confirm", "confirmation", "tracking", "notify", "update", "get back", "let you know")


def completeness(sentence: Text) -> float:
    parts = (0.15 * bool(WHO.count(sentence)) + 0.35 * bool(WHAT.count(sentence))
             + 0.3 * bool(WHEN.search(sentence.lowered)) + 0.2 * bool(NOTICE.count(sentence)))
    return parts * (0.7 + 0.3 * saturate(len(sentence.specifics), 2))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    steps = [s for s in case.answer.sentences if AHEAD.search(s.lowered)]
    if not steps:
        return 0.0, "no sentence looks ahead"
    best = max(steps, key=completeness)
    return completeness(best), f"clearest next step: {best[:120]!r}"
