"""Each sentence keeps to the wording of one source sentence. Stitching two together is how facts get mixed up."""

from judgec.kit import Case, Text, Verdict, cannot_tell, closest_sentence, ramp, share, why_not_english


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty"
    if not source:
        return cannot_tell("the row has no source to summarise, in its context or its prompt")
    if why := why_not_english(summary):
        return cannot_tell(why)
    scored = []
    for sentence in dict.fromkeys(summary.sentences):
        origin = closest_sentence(sentence, source) or Text()
        pairs = sentence.ngrams(2)
        scored.append(((share(pairs, origin.ngrams(2)) + share(pairs, source.ngrams(2))) / 2, sentence))
    worst, sentence = min(scored, default=(0.0, ""))
    return ramp(worst, 0, 0.92), f"{worst:.0%} of the word pairs are the source's in {sentence[:120]!r}"
