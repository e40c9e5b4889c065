"""Counts distinct feelings named in sentences about a character, at most two to a sentence."""

from judgec.kit import Case, Verdict, saturate, stem

FEELINGS = frozenset(stem(w) for w in """afraid fear scared terrified terror dread panic anxious anxiety nervous worried frightened
horror horrified joy joyful happy happiness delight elated thrilled excited excitement glad relief relieved proud pride grateful
gratitude sad sadness sorrow grief grieve mourn despair miserable heartbroken lonely loneliness missed longing yearn regret guilt
guilty shame ashamed embarrassed humiliated angry anger rage fury furious resent bitter hate hatred jealous envy hurt anguish
love adore tender affection hope hopeless awe astonished shocked stunned disgust frustrated disappointed desperate uneasy
homesick annoyed confused wept weep sob tears""".split())
PEOPLE = frozenset("i me my he him his she her they them their we our you your".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    seen, total = set(), 0.0
    for sentence in case.answer.sentences:
        new = (sentence.keywords & FEELINGS) - seen
        if not new or sentence.lowered in case.prompt.lowered:
            continue
        if sentence.word_count >= 6 and (len(sentence.stems) > 0.88 * sentence.word_count or len(new) > 0.45 * sentence.word_count):
            continue  # a list of words, not a story
        owned = PEOPLE & sentence.vocabulary or sentence.names
        total += min(2, len(new)) * (1.0 if owned else 0.6)
        seen.update(new)
    return saturate(total, 2.5 + min(case.substance, 300) / 150), f"feelings: {sorted(seen)[:8]}"
