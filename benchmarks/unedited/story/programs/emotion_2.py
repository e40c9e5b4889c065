"""Feelings are shown: bodies react, faces and voices give something away, and characters have an inner life."""

from judgec.kit import Case, Phrases, Verdict, saturate, stem

BODY = frozenset(stem(w) for w in "heart throat chest stomach gut hands fingers knees eyes voice breath cheeks face jaw fists lips pulse".split())
REACTION = frozenset(stem(w) for w in """hammer pound race tighten tight knot shook shake tremble burn sank sink ache clench crack
caught flush pale sting stung widen swell lurch churn froze quiver broke soften leapt twist""".split())
GESTURE = frozenset(stem(w) for w in """sob wept weep cried tears laugh smile grin beam sigh gasp scream flinch wince shudder tremble
blush hug embrace glare frown scowl whimper cling clung""".split())
INNER = Phrases("felt", "wished", "longed", "missed", "hoped", "feared", "loved", "hated", "regretted", "dreaded", "ached",
                "hardly bear", "couldn't bear", "with joy", "with relief", "with pride", "with fear", "with shame", "with rage")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    seen, total, quotes = set(), 0.0, []
    for sentence in case.answer.sentences:
        if sentence.lowered in case.prompt.lowered or (sentence.word_count >= 6 and len(sentence.stems) > 0.88 * sentence.word_count):
            continue
        terms = sentence.keywords
        bodily = (terms & REACTION if terms & BODY else frozenset()) - seen
        shown = (terms & GESTURE) - seen
        inner = set(INNER.found(sentence)) - seen
        value = min(2.0, 1.3 * len(bodily) + 0.8 * len(shown) + 0.8 * len(inner))
        if value:
            total += value
            quotes.append(sentence[:60])
            seen.update(bodily, shown, inner)
    return saturate(total, 2.8), f"feeling shown in: {quotes[:3]}"
