"""Counts distinct images (described things, placed details, comparisons) in real sentences; labels and word lists earn nothing."""

from judgec.kit import STOPWORDS, Case, Verdict, saturate, stem

PLAIN = frozenset(stem(w) for w in """thing stuff lot different various nice good bad fine great went got get made make came look
said want seem know think time while way day people place state work usual early later turn start really little situation""".split())
ABOUT_WRITING = frozenset(stem(w) for w in "story language prose writing imagery vivid descriptive detail wording style".split())
ABSTRACT = ("tion", "tions", "sion", "ment", "ness", "ity", "ance", "ence", "ly", "ive", "able")
PLACING = frozenset("under beneath through across over onto against behind along down into from like".split())
DESCRIBING = ("ed", "ing", "y", "en", "ish", "less")


def narrates(sentence):
    """A punctuated sentence with some grammar, about the story's world rather than the writing."""
    grammar = sentence.vocabulary & STOPWORDS or "," in sentence
    return (grammar and sentence.word_count >= 4 and not sentence[-1].isalnum() and sentence.vagueness <= 0.35
            and not sentence.keywords & ABOUT_WRITING and (sentence.word_count < 12 or len(sentence.stems) < 0.92 * sentence.word_count))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    images = {}
    for sentence in filter(narrates, case.answer.sentences):
        words = sentence.words
        solid = [w not in STOPWORDS and w not in sentence.names and not w.endswith(ABSTRACT) and stem(w) in sentence.specifics
                 and stem(w) not in PLAIN and stem(w) not in case.prompt.keywords for w in words]
        for i in range(1, len(words)):
            if solid[i] and solid[i - 1] and i > 1:
                value = 1.0 if words[i - 1].endswith(DESCRIBING) or "-" in words[i - 1] else 0.6
                images.setdefault(stem(words[i]), (value, " ".join(words[i - 1:i + 1])))
            elif solid[i] and PLACING.intersection(words[max(0, i - 2):i]):
                images.setdefault(stem(words[i]), (0.5, " ".join(words[max(0, i - 2):i + 1])))
    score = saturate(sum(value for value, _ in images.values()), 1.5 + 0.06 * case.response.core.word_count)
    return score, f"images: {[quote for _, quote in sorted(images.values(), reverse=True)[:5]]}"
