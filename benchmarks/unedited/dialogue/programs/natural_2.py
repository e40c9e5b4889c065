"""The least speech-like sentence sets the score: speech is personal, uses short words and does not loop."""

from judgec.kit import Case, Verdict, ramp

PERSONAL = frozenset("""i i'm i've i'd i'll me my we we're us our you you're you've you'd you'll let's
oh yeah yes no wow hey well sure haha thanks okay ok""".split())
ARTICLES = frozenset(("the", "an", "my", "your"))
NOT_NOUNS = frozenset(("the", "a", "an", "of", "is", "are", "and", "to", "i", "you", "yes"))


def spoken(sentence):
    words = sentence.words
    personal = PERSONAL.intersection(words) or any("'" in w for w in words) or sentence.endswith(("?", "!"))
    voice = 1.0 if personal else 0.6 + 0.35 * ramp(len(words), 18, 3)
    length = sum(min(len(w), 12) for w in words) / max(len(words), 5)
    plain = 0.2 + 0.8 * ramp(length, 7.0, 3.8)
    breath = 0.3 + 0.7 * ramp(len(words), 50, 12)
    loops = len(words) - 1 - len(sentence.ngrams(2))
    garbled = sum(a in ARTICLES and b in NOT_NOUNS for a, b in zip(words, words[1:]))
    return voice * plain * breath * 0.7 ** max(0, loops) * 0.35 ** garbled


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    scored = sorted((spoken(s), str(s)) for s in case.response.core.sentences if s.words)
    if not scored:
        return 0.0, "nothing that could be spoken"
    others = sum(1 - score for score, _ in scored[1:])
    copies = len(scored) - len(set(scored))
    return scored[0][0] * 0.8 ** others * 0.5 ** copies, f"least like speech: {scored[0][1][:100]!r}"
