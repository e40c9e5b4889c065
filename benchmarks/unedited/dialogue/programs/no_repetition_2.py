"""No sentence restates an earlier turn or an earlier part of the response; added text cannot offset one that does."""

from judgec.kit import Case, Verdict, closest_sentence, ramp, share


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    said, runs, rated = set(), set(case.prompt.ngrams(2)), []
    for sentence in text.sentences or (text,):
        if not sentence.words:
            continue
        origin = closest_sentence(sentence, case.prompt)
        echo = share(sentence.keywords, origin.keywords) if origin else 0.0
        # One shared word is only staying on topic.
        meaning = max(echo, share(sentence.keywords, said)) * min(1.0, len(sentence.keywords) / 3)
        wording = share(sentence.ngrams(2), runs) * min(1.0, sentence.word_count / 4)
        stutter = min(1.0, 2 * sentence.repetition)
        rated.append((max(meaning, wording, stutter) ** 1.5, str(sentence)))
        said |= sentence.keywords
        runs |= sentence.ngrams(2)
    if not rated:
        return 0.0, "no sentences"
    # A turn must say a little of its own, but gains nothing from saying more.
    score = 0.2 + 0.8 * ramp(len(case.answer.vocabulary - case.prompt.vocabulary), 0, 4)
    for value, _ in sorted(rated, reverse=True)[:3]:
        score *= 1 - value
    worst, quote = max(rated)
    return score, f"most repetitive sentence ({worst:.0%}): {quote[:90]!r}"
