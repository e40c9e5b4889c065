"""The reply takes up the specific things the customer mentions, in real sentences that add something of their own."""

from judgec.kit import STOPWORDS, Case, Verdict, saturate, share, stem

COURTESY = frozenset(stem(w) for w in ("hello", "hi", "dear", "please", "thanks", "thank", "help", "regards", "sorry"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    problem = case.prompt.specifics - COURTESY
    if not problem:
        return None
    if not case.response.is_english:
        return None
    taken, added = set(), set()
    for sentence in case.answer.sentences:
        # Copies of the message and bare lists of terms address nothing.
        echo = sentence.vocabulary <= case.prompt.vocabulary
        grammar = sum(word in STOPWORDS for word in sentence.words)
        if echo or grammar < 0.15 * sentence.word_count:
            continue
        taken |= sentence.specifics & problem
        added |= sentence.specifics - problem - COURTESY
    if not added:
        return 0.0, "says nothing beyond the customer's own words"
    covered = share(problem, taken)
    coverage = 0.5 * covered + 0.5 * saturate(len(taken), 1.5)
    own = saturate(min(len(added), 4), 0.4)
    return coverage * own, f"takes up {covered:.0%} of the message: {sorted(taken)[:6]}"
