"""The story has an emotional range: several kinds of feeling, each tied to an event, in more than one place."""

from judgec.kit import Case, Verdict, saturate, stem

KINDS = tuple((kind, frozenset(stem(w) for w in words.split())) for kind, words in (
    ("fear", "afraid fear scared terrified terror dread panic nervous anxious worried tremble shudder frightened"),
    ("joy", "joy happy happiness delight laugh smile grin beam excited thrilled proud pride elated"),
    ("sorrow", "sad sadness sorrow grief wept weep sob tears cried lonely missed ache despair hurt mourn funeral"),
    ("anger", "angry anger rage fury furious hate hatred resent bitter glare seethe jealous frustrated"),
    ("love", "love adore tender hug embrace kiss cherish longing yearn affection fond"),
    ("shame", "shame ashamed guilt guilty regret sorry embarrassed blush humiliated remorse"),
    ("relief", "relief relieved grateful gratitude calm comfort hope sigh"),
    ("surprise", "awe astonished amazed stunned shocked gasp startled disbelief"),
))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    found, moments = {}, 0
    for sentence in case.answer.sentences:
        if sentence.lowered in case.prompt.lowered or (sentence.word_count >= 6 and len(sentence.stems) > 0.88 * sentence.word_count):
            continue
        hits = [(kind, term) for kind, terms in KINDS for term in sorted(sentence.keywords & terms)]
        if not hits or len(hits) > 4 or len(sentence.keywords) <= len(hits):
            continue  # no feeling, or feelings with nothing to be about
        moments += any(term not in found.get(kind, ()) for kind, term in hits)
        for kind, term in hits:
            found.setdefault(kind, set()).add(term)
    depth = sum(saturate(len(terms), 0.7) for terms in found.values())
    return 0.6 * saturate(depth, 1.1) + 0.4 * saturate(moments, 2), f"{sorted(found)} in {moments} sentences"
