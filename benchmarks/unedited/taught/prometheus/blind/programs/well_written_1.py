"""The prose has clean mechanics, sentences of a readable size and no verbal clutter."""

import re
from judgec.kit import Case, Phrases, Verdict, cannot_tell, not_applicable, ramp, saturate, why_not_english

SLIPS = re.compile(r"(?<![\w.(-])i(?= |'[a-z])|[a-z] [,.](?: |$)|[a-z],[a-z$]|[a-z]{3}\.(?!com|org|net|json|html)[a-z]{4}|[!?,]{2,}|\b(?!that|had)([a-z]{2,}) \1\b")
CLUTTER = Phrases("um", "uh", "lol", "thx", "gonna", "gotta", "wanna", "kinda", "sorta", "dunno", "basically", "and stuff", "or whatever", "or something", "i mean", "i guess", "as it were", "needless to say", "in point of fact", "due to the fact", "it should be noted", "with respect to")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    text = case.response.core
    if not text.sentences:
        return not_applicable("the response holds no prose")
    slips = [match.group() for match in SLIPS.finditer(text)]
    lower = sum(sentence[:1].islower() and sentence.word_count > 3 for sentence in text.sentences)
    rate = 100 * (len(slips) + lower + CLUTTER.count(text)) / max(30, text.word_count)
    mean = text.word_count / len(text.sentences)
    choppy = ramp(mean, 1, 7) if len(text.sentences) > 3 and not case.response.bullets else 1.0
    size = choppy * (0.15 + 0.85 * ramp(text.sentence_load, 70, 20))
    score = (1 - saturate(rate, 4)) * size * (0.7 + 0.3 * ramp(text.vagueness, 0.5, 0.05))
    return score, f"slips {slips[:4]}, {lower} lower-case starts, clutter {list(CLUTTER.found(text)[:3])}, {mean:.0f} words a sentence"
