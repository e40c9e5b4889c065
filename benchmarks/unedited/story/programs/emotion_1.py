"""Feelings of different kinds are attributed to characters, in sentences where something happens."""

from judgec.kit import Case, Verdict, saturate, stem

FEELINGS = tuple((kind, frozenset(stem(w) for w in words.split())) for kind, words in (
    ("fear", "fear afraid scared terrified terror dread panic anxious nervous worried frightened horror uneasy"),
    ("sorrow", "sad sadness grief grieve sorrow lonely loneliness despair mourn miserable heartbroken disappointed"),
    ("joy", "joy happy happiness delight glad thrilled excited elated proud prouder pride"),
    ("anger", "angry anger rage fury furious resent bitter hate hatred frustrated annoyed jealous envy disgust"),
    ("love", "love tender affection fond adore longing yearn grateful gratitude pity"),
    ("shame", "shame ashamed guilt guilty regret embarrassed humiliated remorse"),
    ("relief", "relief relieved hope hopeful calm peace comfort safe"),
    ("surprise", "awe astonished amazed shocked stunned startled bewildered confused"),
))
PEOPLE = frozenset("i me my we he him his she her they them their".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    found, credit, kinds = set(), 0.0, set()
    for sentence in case.answer.sentences:
        here = {(kind, k) for kind, words in FEELINGS for k in words & sentence.keywords} - found
        if not here or len(sentence.specifics) < len(here) + 1:
            continue
        owned = bool(sentence.vocabulary & PEOPLE or sentence.names)
        credit += min(len(here), 2) * (1.0 if owned else 0.4)
        found |= here
        kinds |= {kind for kind, _ in here}
    score = saturate(credit + 0.5 * min(len(kinds), credit), 2 + text.word_count / 150)
    return score * (1 - text.repetition), f"feelings: {sorted(k for _, k in found)[:8]}; kinds: {sorted(kinds)}"
