"""The people and things of the opening are still there in the middle and at the end."""

from judgec.kit import Case, Verdict, saturate

PERSONS = (frozenset(("he", "him", "his")), frozenset(("she", "her")), frozenset(("i", "me", "my", "we")))


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.specifics]
    if len(sentences) < 2:
        return 0.0, "too short to have a start and an end"
    size = max(1, len(sentences) // 3)
    opening, ending = sentences[:size], sentences[-size:]
    introduced = {k for s in opening for k in s.specifics}
    voice = {w for s in opening for w in s.vocabulary}
    values, kept = [], []
    for part in (sentences[size:-size] or ending, ending):
        content = {k for s in part for k in s.specifics}
        words = {w for s in part for w in s.vocabulary}
        same_person = any(group & voice and group & words for group in PERSONS)
        kept.append(sorted(content & introduced))
        # Longer passages share more words by chance.
        values.append(saturate(len(kept[-1]) + 0.3 * same_person, 0.7 + len(content) / 25))
    before = " ".join(s.lowered for s in sentences[:-size])
    late = sorted({n for s in ending for n in s.names if n not in before})
    score = (0.35 * values[0] + 0.65 * values[1]) * (1 - saturate(len(late), 3)) * (1 - case.response.repetition)
    return score, f"kept in the middle: {kept[0][:4]}; at the end: {kept[1][:4]}; late names: {late[:4]}"
