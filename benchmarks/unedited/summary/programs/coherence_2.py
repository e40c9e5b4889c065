"""Penalises references to things not yet introduced, a late introduction, scraps and an unfinished ending."""

from judgec.kit import Case, Verdict, ramp

PRONOUNS = frozenset(("he", "she", "they", "it", "his", "her", "their", "its", "them", "that", "those"))
CONTINUERS = frozenset(("however", "then", "also", "but", "and", "so", "therefore", "meanwhile", "instead", "finally", "moreover"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    text = case.response.core
    sentences = [s for s in text.sentences if s.words and not s.endswith(":")]
    if not sentences:
        return 0.0, "no prose"
    first, faults = sentences[0], []
    if first.words[0] in CONTINUERS or PRONOUNS.intersection(first.words[:2]):
        faults.append((1.0, f"opens in mid-story: {first[:50]!r}"))
    seen, used = set(), set()
    for position, sentence in enumerate(sentences):
        words = sentence.words
        if position and words[0] in ("a", "an") and used.intersection(words[1:2]):
            faults.append((0.3, f"introduced after use: {sentence[:50]!r}"))
        if position and sentence.keywords and sentence.keywords <= seen:
            faults.append((0.4, f"goes back over old ground: {sentence[:50]!r}"))
        if sentence.word_count < 5:
            faults.append((0.3, f"scrap: {sentence[:50]!r}"))
        seen.update(sentence.keywords)
        used.update(b for a, b in zip(words, words[1:]) if a == "the")
    if case.response.is_cut_off:
        faults.append((0.5, "stops in mid-sentence"))
    grounding = 0.7 + 0.3 * ramp(len(first.specifics), 1, 10)
    return grounding * 0.35 ** sum(cost for cost, _ in faults), f"faults: {[note for _, note in faults[:3]]}"
