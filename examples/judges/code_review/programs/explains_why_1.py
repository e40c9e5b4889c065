"""The comment names concrete consequences: failures, security holes, wrong results, cost or upkeep."""

from judgec.kit import Case, Phrases, Verdict, saturate

KINDS = (
    ("failure", Phrases("crash", "crashes", "raises", "throws", "fails", "fail", "panics", "hang", "hangs", "breaks",
                        "exception", "deadlock", "overflow", "outage", "segfault", "times out", "undefined")),
    ("security", Phrases("attacker", "attackers", "injection", "exploit", "vulnerable", "vulnerability", "exposes",
                         "exposed", "unauthorized", "malicious", "arbitrary", "steal", "xss", "bypass")),
    ("wrong result", Phrases("incorrect", "wrong result", "wrong value", "corrupt", "corrupts", "stale", "lost", "lose",
                             "loses", "data loss", "silently", "race", "blank", "inconsistent", "overwrites", "skips",
                             "duplicates", "hides", "swallows", "off by one", "truncated", "nan")),
    ("cost", Phrases("leak", "leaks", "leaked", "exhaust", "exhausts", "slow", "slower", "slows", "faster", "latency",
                     "quadratic", "run out", "out of memory", "expensive", "blocks", "overhead", "wastes")),
    ("upkeep", Phrases("harder to", "hard to", "easier to", "confuse", "confusing", "misleading", "misleads", "drift",
                       "out of sync", "brittle", "flaky", "readability", "unreadable")),
)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    credit = {}
    for sentence in case.answer.sentences:
        hits = [(kind, word) for kind, phrases in KINDS for word in phrases.found(sentence)]
        hits += [("failure", w) for w in sentence.vocabulary if len(w) > 7 and w.endswith(("error", "exception"))]
        # A consequence needs a statement around it; a pile of alarming words has none.
        context = len(sentence.specifics - case.prompt.keywords) - len(hits)
        for kind, word in sorted(hits):
            value = 0.3 + saturate(max(context, 0), 2)
            credit[kind] = max(credit.get(kind, (0.0, "")), (value, word))
    top = sorted(credit.values(), reverse=True)[:2]
    if not top:
        return 0.0, "names no consequence"
    return saturate(top[0][0] + 0.5 * sum(v for v, _ in top[1:]), 0.45), f"consequences: {[word for _, word in top]}"
