"""The reply's own sentences are tied to the conversation's newest words; older ties fade, and echoes earn nothing."""

from judgec.kit import Case, Verdict, saturate


def root(term):
    return term[:5]


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    turns = case.prompt.lines
    if not turns:
        return None
    heat, level = {}, 1.0
    for turn in reversed(turns):
        for age, sentence in enumerate(reversed(turn.sentences)):
            for term in sentence.specifics:
                heat.setdefault(root(term), level * 0.8 ** age)
        level *= 0.12 if len(turn.specifics) >= 2 else 0.7
    echoes = {s.words for turn in turns for s in (turn, *turn.sentences)}
    talk = f" {' '.join(case.prompt.words)} "
    used, total, position = set(), 0.0, 0
    for sentence in case.answer.sentences:
        roots = {root(term) for term in sentence.specifics}
        if not roots or sentence.words in echoes or (sentence.word_count >= 3 and f" {' '.join(sentence.words)} " in talk):
            continue  # empty, or an echo of any length
        if sentence.word_count >= 7 and len(sentence.stems) > 0.88 * sentence.word_count:
            continue  # a list of words, not a sentence
        ties = sorted((heat[r] for r in roots - used if r in heat), reverse=True)
        total += sum(tie / (1 + rank) for rank, tie in enumerate(ties[:3])) * 0.65 ** position
        used.update(roots)
        position += 1
    return saturate(total, 0.5), f"ties to the conversation: {sorted(r for r in used if r in heat)[:6]}"
