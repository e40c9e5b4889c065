"""The prose does not go round in circles: its content words, word pairs and sentence openings are seldom reused."""

from judgec.kit import Case, Verdict, cannot_tell, not_applicable, ramp, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    text = case.response.core
    if not text.sentences:
        return not_applicable("the response holds no prose")
    # Reuse is measured against the informative words only, so that filler does not dilute it.
    base = max(15, len(case.answer.specifics))
    stems = [word for word in text.stems if word in text.specifics]
    words = (len(stems) - len(set(stems))) / base
    pairs = max(0, text.word_count - 1 - len(text.ngrams(2))) / base
    openings = [s.words[:2] for s in text.sentences if s.word_count > 5]
    same = len(openings) - len(set(openings))
    score = 0.4 * ramp(words, 1.0, 0.0) + 0.4 * ramp(pairs, 0.8, 0.0) + 0.2 * (1 - saturate(same, 2.0))
    graded = "overall score is" in text.lowered and "feedback:" in text.lowered
    score *= (0.4 if text.is_cut_off else 1.0) * (0.7 if graded else 1.0) * (0.6 + 0.4 * ramp(text.vagueness, 0.45, 0.15))
    return score, f"{words:.2f} reused words and {pairs:.2f} reused pairs for each informative word; {same} repeated openings"
