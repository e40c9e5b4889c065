"""Sentences are full ones that refer back, not a list of headlines that each name their subject again."""

from statistics import fmean

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english

BACK_REFERENCES = frozenset({
    "he", "she", "they", "it", "the", "his", "her", "their", "this", "however", "as", "in", "both", "there", "finally",
    "afterwards", "then",
})  # fmt: skip


def judge(case: Case) -> Verdict:
    sentences = case.response.core.sentences
    if not sentences:
        return 0.0, "empty"
    if why := why_not_english(case.response):
        return cannot_tell(why)
    refers_back = [not BACK_REFERENCES.isdisjoint(sentence.words[:1]) for sentence in sentences]
    opens_blind = refers_back[0] and sentences[0].words[0] not in ("the", "in")
    linked = fmean(refers_back[1:] or [0.5])
    shortest = min(sentences, key=len)
    score = (0.3 * linked + 0.7 * ramp(shortest.word_count, 2, 24)) * (0.5 if opens_blind else 1)
    return score, f"{linked:.0%} of sentences refer back; the shortest is {shortest[:80]!r}"
