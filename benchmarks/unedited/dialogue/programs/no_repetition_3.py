"""The content words are first mentions, and no long stretch is lifted from an earlier turn."""

from collections import Counter

from judgec.kit import Case, Verdict, ramp, saturate


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    counts = Counter(text.stems)
    known = case.prompt.keywords
    # Counted, not averaged, so that padding cannot dilute it. Picking up a word once costs little.
    stale = sum(count - 1 + 0.25 * (word in known) for word, count in counts.items())
    lifted = ()
    for size in range(3, 13):
        common = text.ngrams(size) & case.prompt.ngrams(size)
        if not common:
            break
        lifted = min(common)
    own = ramp(len(case.answer.vocabulary - case.prompt.vocabulary), 0, 4)
    score = (1 - saturate(stale ** 1.5, 3)) * ramp(len(lifted), 9, 2) * (0.2 + 0.8 * own)
    reused = sorted(word for word, count in counts.items() if count > 1)
    return score, f"reused words: {reused[:5]}; longest lifted run: {' '.join(lifted)!r}"
