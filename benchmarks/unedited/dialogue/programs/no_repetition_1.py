"""Few word runs have been said before; repeats are counted, so that padding cannot dilute them."""

from judgec.kit import Case, Verdict, ramp, saturate


def judge(case: Case) -> Verdict:
    text = case.response
    words = text.words
    if not words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    load, repeats = 0.0, []
    for size, weight in ((2, 0.25), (3, 0.75), (4, 1.0)):
        seen = set(case.prompt.ngrams(size))
        for start in range(len(words) - size + 1):
            run = words[start:start + size]
            if run in seen:
                load += weight
                repeats.append(" ".join(run))
            seen.add(run)
    # A turn must say a little of its own, but gains nothing from saying more.
    own = ramp(len(case.answer.vocabulary - case.prompt.vocabulary), 0, 4)
    score = (1 - saturate(load, 2)) * (0.2 + 0.8 * own)
    return score, f"{len(repeats)} word runs said before: {repeats[-3:]}"
