"""Every sentence holds a measured, businesslike register, so that one lapse sets the tone."""

from judgec.kit import Case, Phrases, Verdict, ramp

CHATTY = Phrases(
    "yo", "hey", "wow", "ugh", "yikes", "oops", "yeah", "nope", "lol", "lmao", "haha", "dude", "bro", "guys",
    "gonna", "wanna", "gotta", "kinda", "totally", "super", "awesome", "stuff", "whatever", "my bad", "u",
)
HEATED = Phrases(
    "sick of", "fed up", "hate", "stupid", "ridiculous", "whining", "shut up", "you people", "your fault",
    "seriously", "too emotional", "get over", "deal with it", "useless", "damn", "hell",
)
CONVENTIONS = frozenset("dear hello hi regards sincerely thanks thank best wishes".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    rated = []
    for sentence in text.sentences:
        if not sentence.words:
            continue
        value = 0.55 ** len(CHATTY.found(sentence)) * 0.3 ** len(HEATED.found(sentence))
        value *= 0.85 ** min(sentence.count("!"), 5) * (0.75 if sentence[:1].islower() else 1.0)
        if sentence.word_count >= 4 and not sentence.vocabulary & CONVENTIONS:
            letters = sum(len(w) for w in sentence.words) / sentence.word_count
            value *= 0.7 + 0.3 * ramp(letters, 2.8, 4.8)
        rated.append((value, str(sentence)))
    if not rated:
        return 0.0, "no sentences"
    worst, quote = min(rated)
    score = worst * 0.8 ** min(len(text.emoji), 4) * (1 - text.repetition)
    score *= 0.3 + 0.7 * ramp(len(case.answer.specifics), 0, 5)
    return score, f"least professional sentence ({worst:.2f}): {quote[:90]!r}"
