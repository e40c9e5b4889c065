"""The response makes a real question or invitation, best if it is open, specific and new."""

from judgec.kit import Case, Phrases, Verdict, saturate, share

INVITES = Phrases("tell me", "let me know", "fill me in", "show me", "i'd love to hear", "i wonder", "i'm curious")
OPEN = frozenset("what what's how how's why who who's where where's when which".split())
AUXILIARY = frozenset("do does did is are was were have has can could would will should any ever want".split())
SELF = frozenset("i i'm i've i'd my our".split())


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    best, quote, asks, offered = 0.0, "", 0, set()
    topic = case.prompt.specifics | case.context.specifics
    for sentence in case.answer.sentences:
        invites = bool(INVITES.found(sentence))
        asking = invites or sentence in case.answer.questions
        # Statements are material for a reply only when personal or on the topic.
        if asking or sentence.vocabulary & SELF or sentence.specifics & topic:
            offered |= sentence.specifics - case.prompt.keywords
        if not asking:
            continue
        asks += 1
        form = 1.0 if invites or sentence.vocabulary & OPEN else 0.8 if sentence.vocabulary & AUXILIARY else 0.35
        value = form * (0.55 + 0.45 * saturate(len(sentence.specifics), 1.5))
        value *= 1 - 0.8 * share(sentence.ngrams(3), case.prompt.ngrams(3))
        if value > best:
            best, quote = value, sentence[:90]
    focus = share(case.response.specifics - case.prompt.keywords, offered)
    material = saturate(len(offered), 4) * (0.4 + 0.6 * focus)
    score = (0.75 * best + 0.25 * material) * (1 - saturate(max(0, asks - 2), 4))
    return score, f"best invitation: {quote!r}" if quote else f"no invitation; offers {sorted(offered)[:5]}"
