"""The reply's liveliest sentence is dense with new, specific words, and the turn is handed back rather than shut down."""

from judgec.kit import Case, Phrases, Verdict, ramp, saturate, stem

BLAND = frozenset(stem(w) for w in """oh okay ok yeah yes well nice good great fine glad hear see guess thing things people say
know think really sure cool anything something lot like right""".split())
CLOSERS = Phrases("i guess", "whatever", "nothing to say", "anything to say", "all there is", "don't care", "never mind",
                  "goodbye", "bye", "gotta go", "i don't know")
INVITES = Phrases("tell me", "let me know", "i wonder", "you should", "i bet you")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.words]
    if not sentences:
        return 0.0, "says nothing of its own"
    scored, invitation = [], 0.0
    for position, sentence in enumerate(sentences):
        new = sentence.specifics - BLAND - case.prompt.keywords
        density = ramp(len(new) / sentence.word_count, 0.05, 0.45)
        relevant = 1.0 if position == 0 or sentence.specifics & (case.prompt.specifics | case.context.specifics) else 0.5
        scored.append((saturate(len(new), 1.5) * density * relevant * (1 - sentence.vagueness), str(sentence)))
        if sentence.endswith("?") or INVITES.count(sentence):
            invitation = max(invitation, 0.45 + 0.55 * saturate(len(new), 1))
    colour, liveliest = max(scored)
    closers = CLOSERS.found(case.response)
    score = (1 - (1 - 0.7 * colour) * (1 - 0.75 * invitation)) * 0.7 ** len(closers)
    return score, f"liveliest: {liveliest[:70]!r}; invitation {invitation:.2f}; closers: {list(closers)}"
