"""Feeling is shown through the characters' bodies, gestures and voices."""

from judgec.kit import Case, Verdict, saturate, stem

SIGNS = frozenset(stem(w) for w in (
    "wept weep cry cried sob sobbing tears tremble shaking shiver shudder quiver flinch wince gasp sigh "
    "laugh smile grin grinned beam blush frown scowl glare scream shriek whimper whisper stammer groan "
    "hug hugged embrace kiss clung cling clutch slump cringe giggle snarl"
).split())
BODY = frozenset(stem(w) for w in "heart throat chest stomach breath pulse lip jaw fist hand knee cheek voice eye face".split())
REACTIONS = frozenset(stem(w) for w in (
    "pound race tight tighten clench sank sink ache burn sting stung crack broke knot churn twist "
    "lurch hammer flush pale widen soften froze shook swell caught closed leapt"
).split())
PEOPLE = frozenset("i me my we he him his she her they them their".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    shown, credit = set(), 0.0
    for sentence in case.answer.sentences:
        if not (sentence.vocabulary & PEOPLE or sentence.names):
            continue
        signs = set(sentence.keywords & SIGNS)
        if sentence.keywords & BODY:
            signs |= sentence.keywords & REACTIONS
        fresh = signs - shown
        # A list of symptoms is not a scene.
        if fresh and len(signs) <= 0.4 * sentence.word_count:
            credit += min(len(fresh), 2.5)
            shown |= fresh
    score = saturate(credit, 1.3 + text.word_count / 150) * (1 - text.repetition)
    return score, f"feeling shown by: {sorted(shown)[:8]}"
