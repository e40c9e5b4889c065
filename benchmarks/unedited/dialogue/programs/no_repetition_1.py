"""Counts the words inside three-word runs already said, in this turn or an earlier one; padding cannot dilute them."""

from judgec.kit import STOPWORDS, Case, Verdict, saturate


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    words = case.response.plain.words
    seen = {run for turn in case.prompt.lines for run in turn.ngrams(3)}
    stale, quotes = set(), []
    for i in range(len(words) - 2):
        run = words[i:i + 3]
        if run in seen:
            stale.update(range(i, i + 3))
            quotes.append(" ".join(run))
        seen.add(run)
    cost = sum(0.4 if words[i] in STOPWORDS else 1.0 for i in stale)
    short = [s.words for s in case.response.plain.sentences if 0 < s.word_count < 3]
    cost += 1.5 * (len(short) - len(set(short)))
    if any(words == turn.words for turn in case.prompt.lines):
        cost += 3
    if not cost:
        return 1.0, "no phrase is said again"
    return 1 - saturate(cost ** 1.5, 5), f"said before: {quotes[:4] or list(words[:6])}"
