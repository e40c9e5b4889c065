"""The response offers different kinds of hook, such as a particular or an event, in sentences that belong to the conversation."""

from judgec.kit import Case, Phrases, Verdict, saturate

COMPARISON = Phrases("as if", "as though", "like a", "like an", "like the", "imagine", "reminds me", "what if")
IRREGULAR = frozenset("took went saw found met won lost fell ran built wrote told said became caught broke".split())
SHRUGS = Phrases("i guess", "i suppose", "nothing much", "whatever", "it depends", "not much", "that's nice", "i don't know")
PERSONAL = frozenset("i i'm i've i'd me my our you your he she his her".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    hooks, content, kept = {}, set(), 0
    topic = case.prompt.specifics | case.context.specifics
    for index, sentence in enumerate(case.answer.sentences):
        grounded = index == 0 or sentence.specifics & topic or sentence.names or sentence.vocabulary & PERSONAL
        if not grounded or sentence.vagueness > 0.4:
            continue
        fresh = sentence.specifics - case.prompt.keywords
        content, topic, kept = content | fresh, topic | fresh, kept + sentence.word_count
        kinds = {
            "name": any(name not in case.prompt.lowered for name in sentence.names),
            "figure": bool(sentence.numbers - case.prompt.numbers - {1.0}),
            "event": any(w in IRREGULAR or (len(w) > 4 and w.endswith("ed")) for w in sentence.words),
            "comparison": bool(COMPARISON.found(sentence)),
            "question": sentence.endswith("?"),
        }
        for kind, present in kinds.items():
            if present and len(fresh) >= 3:
                hooks[kind] = max(hooks.get(kind, 0), saturate(len(fresh), 2))
    shrugs, focus = SHRUGS.found(text), min(1.0, kept / text.word_count)
    score = 0.6 * saturate(sum(hooks.values()), 0.8) + 0.4 * saturate(len(content), 5)
    score *= (1 - saturate(len(shrugs), 2)) * (1 - text.repetition) * (0.3 + 0.7 * focus)
    return score, f"hooks: {sorted(hooks)}; shrugs: {list(shrugs)}; {focus:.0%} grounded"
