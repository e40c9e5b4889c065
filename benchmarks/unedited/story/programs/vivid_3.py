"""Real sentences build images, with described things in described places, rather than vague stand-ins."""

from judgec.kit import STOPWORDS, Case, Phrases, Verdict, saturate, stem

PLACES = frozenset("under beneath over across through against between behind onto into along above beside from".split())
VAGUE = Phrases(
    "thing", "things", "stuff", "something", "somewhere", "somehow", "everything", "a lot", "nice", "good",
    "bad", "quite", "various", "interesting", "more or less", "kind of", "sort of", "situation", "area", "way",
)


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    total, seen, images = 0.0, set(case.prompt.keywords), []
    for sentence in case.answer.sentences:
        words, fresh = sentence.words, sentence.specifics - seen
        # A heap of words has no grammar to hold it together, and is not punctuated as a sentence.
        glue = sum(w in STOPWORDS or w in PLACES for w in words)
        closed = sentence.strip().rstrip("\"'”’)").endswith((".", "!", "?", "…"))
        if not words or not closed or glue < 0.12 * len(words):
            continue
        solid = [w not in STOPWORDS and stem(w) in fresh and w not in sentence.names for w in words]
        pairs = [f"{words[i]} {words[i + 1]}" for i in range(len(words) - 1) if solid[i] and solid[i + 1]]
        placed = sum(w in PLACES and any(solid[i + 1:i + 4]) for i, w in enumerate(words))
        value = saturate(min(len(pairs), glue + 2) + placed + 0.2 * len(fresh), 1 + len(words) / 12)
        total += len(words) * value * (1 - sentence.vagueness) * 0.55 ** VAGUE.count(sentence)
        images.extend(pairs)
        seen |= fresh
    score = min(1.0, 1.2 * total / max(25, text.word_count))
    return score, f"images: {images[:5]}; vague: {list(VAGUE.found(text))[:5]}"
