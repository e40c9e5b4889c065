"""The comment names what is at stake: a failure, a risk or a cost, and whom it affects."""

from judgec.kit import Case, Phrases, Verdict, saturate, stem

STAKES = frozenset(stem(w) for w in (
    "crash fail failure break bug incorrect corrupt lose loss lost overflow hang deadlock race stale silently "
    "leak exhaust slow slower faster latency quadratic flood overload waste expensive inject injection attacker "
    "expose exploit vulnerable unsafe steal confuse mislead mistake misread readable readability unclear "
    "maintain drift flaky outage hide swallow mask overwrite inconsistent forever debug"
).split())
AFFECTED = Phrases("user", "users", "caller", "callers", "reader", "readers", "customers", "production", "server",
                   "data", "memory", "database", "maintainers", "requests", "anyone", "clients")
TRIGGER = Phrases("if", "when", "whenever", "otherwise", "because", "since", "so that", "under", "once", "which", "without")
THROWS = Phrases("raises", "throws", "panics", "will raise", "will throw", "would raise", "would throw")


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    rated = []
    for sentence in case.answer.sentences:
        harms = (sentence.keywords & STAKES) | set(THROWS.found(sentence))
        if harms:
            detail = saturate(len(sentence.specifics - harms - case.prompt.keywords), 3)
            setting = 0.15 * bool(AFFECTED.count(sentence)) + 0.15 * bool(TRIGGER.count(sentence))
            rated.append((0.4 * saturate(min(len(harms), 3), 0.5) + 0.3 * detail + setting, str(sentence)))
    if not rated:
        return 0.0, "nothing is said to be at stake"
    return max(rated)[0], f"at stake: {max(rated)[1][:140]!r}"
