"""The response brings plenty of new, specific content for its length, in sentences that belong to the conversation."""

from judgec.kit import Case, Verdict, ramp, saturate

PERSONAL = frozenset("i i'm i've i'd me my we our you your you'd you've he she his her they their".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    topic = set(case.prompt.specifics | case.context.specifics)
    fresh, stray = set(), []
    for index, sentence in enumerate(case.answer.sentences):
        grounded = sentence.specifics & topic or sentence.names or sentence.vocabulary & PERSONAL
        # A later generality that connects to nothing only adds length.
        if index == 0 or grounded:
            fresh |= sentence.specifics - case.prompt.keywords
            topic |= sentence.specifics
        else:
            stray.append(sentence[:50])
    density = len(fresh) / text.word_count
    score = saturate(len(fresh), 4) * (0.2 + 0.8 * ramp(density, 0.05, 0.4))
    score *= (1 - text.repetition) * (0.4 + 0.6 * ramp(text.vagueness, 0.7, 0.15))
    score *= 1 - 0.6 * saturate(max(0, text.word_count - 60), 80)
    return score, f"{len(fresh)} new specifics in {text.word_count} words: {sorted(fresh)[:6]}; unconnected: {stray[:2]}"
