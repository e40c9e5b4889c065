"""The reply commits to distinct, concrete future actions."""

import re

from judgec.kit import Case, Verdict, saturate

FUTURE = re.compile(
    r"(?:\bwill|'ll|\bshall|\bgoing to|\byou should|\bcan expect to) "
    r"(?:(?:be|then|also|now|soon|\w+ly) ){0,3}([a-z]+)"
)
ACTIONS = (
    "send", "sent", "ship", "dispatch", "deliver", "arriv", "refund", "replac", "revers", "credit", "email",
    "call", "contact", "get", "receiv", "see", "hear", "updat", "confirm", "collect", "process", "issu",
    "review", "investigat", "check", "cancel", "exchang", "repair", "arrang", "follow", "appear", "reach",
    "notif", "let", "post", "chas", "escalat", "inspect", "resend", "repl", "ask", "pay", "paid", "return",
)
EMPTY = frozenset(("not", "never", "always", "try", "do", "understand", "love", "enjoy", "continue", "strive", "agree"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    verbs = set(FUTURE.findall(case.answer.lowered)) - EMPTY
    concrete = sorted(verb for verb in verbs if verb.startswith(ACTIONS))
    credit = len(concrete) + 0.3 * min(2, len(verbs) - len(concrete))
    if not credit:
        return 0.0, "no future action is promised"
    return saturate(credit, 0.6), f"future actions: {concrete or sorted(verbs)}"
