"""The prose, without citations or decoration, spends few words beyond what its information needs."""

from judgec.kit import Case, Phrases, Verdict, saturate

EMPTY = Phrases("great question", "good question", "wonderful question", "excellent question", "happy to help",
                "hope this helps", "hope that helps", "let me know", "feel free", "dive in", "dive right in",
                "important to note", "worth noting", "worth mentioning", "needless to say", "goes without saying",
                "at the end of the day", "in today's", "basically", "you know", "matter of fact", "intents and purposes")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    text = case.response.core
    kept = {sentence.words for sentence in case.answer.sentences}
    surplus, worst = 0.0, (0.0, "")
    for sentence in text.sentences:
        # Each specific term pays for a few words; a sentence cannot pay for another's.
        paid = 2 + 2.5 * len(sentence.specifics)
        if sentence.words not in kept:
            paid /= 2
        spare = max(0.0, sentence.word_count - paid) + 6 * EMPTY.count(sentence)
        spare += len(sentence.keywords - sentence.specifics)
        surplus += spare
        worst = max(worst, (spare, str(sentence)))
    if not surplus:
        return 1.0, "no surplus words"
    return 1 - saturate(surplus, max(12.0, 0.4 * case.substance)), f"about {surplus:.0f} surplus words, most in {worst[1][:70]!r}"
