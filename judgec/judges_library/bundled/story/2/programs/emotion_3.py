"""The characters' inner life is present through the story, rather than a bare report of events."""

from judgec.kit import Case, Text, Verdict, cannot_tell, saturate, stem, why_not_english

STRONG = Text(
    "fear afraid terrified scared dread panic grief sorrow sad lonely loneliness despair joy happy delight proud "
    "pride angry anger rage furious hate love tender gratitude grateful shame ashamed guilt regret relief hope "
    "ache aching wept cried sobbing tears tremble laugh smile worry nervous desperate yearn"
).keywords
INNER = Text("felt feel wish want miss wonder remember dream heart hurt trust dare forgive").keywords
PEOPLE = frozenset({"i", "me", "my", "we", "he", "him", "his", "she", "her", "they", "them", "their"})


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if why := why_not_english(text):
        return cannot_tell(why)
    sentences = case.answer.sentences
    seen, thirds, quotes = set(), [0.0, 0.0, 0.0], []
    for index, sentence in enumerate(sentences):
        if not (sentence.vocabulary & PEOPLE or sentence.names) or len(sentence.specifics) < 2:
            continue
        stems = {stem(w) for w in sentence.vocabulary} - seen
        weight = min(2.0, len(stems & STRONG) + 0.4 * len(stems & INNER))
        if weight:
            seen |= stems & (STRONG | INNER)
            thirds[3 * index // len(sentences)] += weight
            quotes.append((weight, sentence[:80]))
    if not quotes:
        return 0.0, "no sentence enters a character's feelings"
    spread = sum(saturate(value, 0.7) for value in thirds) / 3
    density = saturate(100 * sum(thirds) / max(30, text.word_count), 3)
    score = (0.6 * spread + 0.4 * density) * (1 - text.repetition)
    return score, f"{len(quotes)} of {len(sentences)} sentences carry feeling, as in {max(quotes)[1]!r}"
