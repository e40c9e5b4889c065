"""Much of the wording is specific, rather than everyday, abstract or empty."""

from judgec.kit import STOPWORDS, Case, Verdict, ramp, saturate, stem

PLAIN = frozenset(stem(w) for w in """thing things stuff lot different various nice good bad fine great big small old new very really
went go got get made make did do came come look said say want seem know knew think thought take took start turn left put found
time while way day people person place state kind work food usual early later interesting something around quite happen try use
feel felt need ask tell told give gave see saw situation important certain sure always little""".split())
ABSTRACT = ("tion", "tions", "sion", "ment", "ness", "ity", "ance", "ence", "ism", "ly", "ive", "able", "ical")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    names = case.response.core.names
    vivid = set()
    for sentence in case.answer.sentences:
        if sentence.vagueness > 0.35 or (sentence.word_count >= 8 and len(sentence.stems) >= 0.92 * sentence.word_count):
            continue
        for word in sentence.vocabulary - STOPWORDS - names:
            root = stem(word)
            if root in sentence.specifics and root not in PLAIN and root not in case.prompt.keywords and not word.endswith(ABSTRACT):
                vivid.add(root)
    total = max(15, case.response.core.word_count)
    # Longer stories reuse words, so slightly less is expected of them.
    density = len(vivid) / total * (total / 40) ** 0.15
    return ramp(density, 0.08, 0.65) * (0.6 + 0.4 * saturate(len(vivid), 8)), f"{len(vivid)} specific words in {total}: {sorted(vivid)[:8]}"
