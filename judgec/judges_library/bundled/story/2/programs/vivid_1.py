"""A high share of the words are distinct and particular, rather than generic or abstract."""

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, stem, why_not_english

GENERIC = Text(
    "thing stuff place area way time lot kind sort people person good bad nice better best great big get got go "
    "went come came make made take took put use try tried need want seem happen find found think thought know "
    "knew say said look turn keep kept usual different difficult interesting long something somewhere everything "
    "later eventually ready last able start begin began"
).keywords
ABSTRACT = ("tion", "tions", "ness", "ment", "ity", "ance", "ence", "ism", "ally")


def judge(case: Case) -> Verdict:
    text, story = case.response, case.answer
    if not text.words:
        return 0.0, "empty response"
    if why := why_not_english(text):
        return cannot_tell(why)
    abstract = {stem(w) for w in story.vocabulary if w.endswith(ABSTRACT) or w in story.names}
    particular = story.specifics - GENERIC - abstract - case.prompt.keywords
    # Longer texts reuse more words, so allow a little for length.
    density = len(particular) / text.word_count * (1 + text.word_count / 1500)
    score = ramp(density, 0.05, 0.6) * (0.2 + 0.8 * saturate(len(particular), 4))
    score *= (1 - text.repetition) * ramp(text.vagueness, 0.7, 0.05)
    return (
        score,
        f"{len(particular)} particular words in {text.word_count}; generic: {sorted(text.keywords & GENERIC)[:6]}",
    )
