"""The summary's own sentences join their function words the way English sentences and the source do."""

from judgec.kit import STOPWORDS, Case, Verdict, ramp, share

GROUPS = (
    ("determiner", frozenset("the a an its their his her this these some".split())),
    ("preposition", frozenset("of in on at for by with from after before beside over into".split())),
    ("auxiliary", frozenset("is are was were has have had will would can could".split())),
)
USUAL = frozenset((
    ("start", "determiner"), ("start", "word"), ("determiner", "word"), ("word", "word"), ("word", "preposition"),
    ("preposition", "determiner"), ("preposition", "word"), ("word", "auxiliary"), ("auxiliary", "word"),
    ("word", "determiner"), ("auxiliary", "determiner"), ("word", "end"), ("word", "and"), ("and", "word"),
    ("word", "to"), ("to", "word"), ("word", "who"), ("who", "word"), ("word", "that"),
))


def joins(sentence):
    tags = [next((name for name, group in GROUPS if word in group), word if word in STOPWORDS else "word") for word in sentence.words]
    return list(zip(["start"] + tags, tags + ["end"]))


def judge(case: Case) -> Verdict:
    text, scores = case.response.core, []
    if not text.is_english:
        return None
    known = USUAL.union(pair for sentence in case.source.sentences for pair in joins(sentence))
    for sentence in dict.fromkeys(sentence for sentence in text.sentences if sentence.words):
        odd = sum(0.25 if "word" in pair else 1 for pair in joins(sentence) if pair not in known)
        glue = ramp(1 - len(sentence.stems) / sentence.word_count, -0.3, 0.25)
        scores.append((ramp(odd / sentence.word_count, 0.35, 0) * glue * ramp(sentence.word_count, 1, 7), sentence))
    if not scores:
        return 0.0, "no sentences"
    worst, quote = min(scores)
    # Sentences copied from the prompt, or not about the source, earn nothing.
    own = [value for value, s in scores if s.lowered not in case.prompt.lowered and share(s.specifics, case.source.keywords) >= 0.3]
    mean = sum(own) / len(own) if own else worst
    score = (mean + worst) / 2 * ramp(len(text.specifics & (case.source.keywords or text.keywords)), 0, 4)
    return score * (0.4 if case.response.is_cut_off else 1), f"least well formed: {quote[:100]!r}"
