"""The response has a memorable, grounded sentence in words beyond stock small talk, with little padding around it."""

from judgec.kit import Case, Verdict, ramp, saturate, stem

STOCK = frozenset(stem(w) for w in (
    "oh ok okay yeah yes yep nice good great fine cool fun bad big small little lot thing stuff people "
    "person time day place way like love think know guess suppose go get see look make want say sound "
    "seem feel nothing something anything much sure well right glad happy hear agree depend kind sort "
    "interesting amazing awesome fascinating incredible wonderful exciting wow pretty usual "
    "certain correct doubt true obvious absolutely definitely"
).split())
PERSONAL = frozenset("i i'm i've i'd me my our you your he she his her".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    seen = set(case.prompt.keywords) | STOCK
    topic = set(case.prompt.specifics | case.context.specifics) - STOCK
    rated, kept = [], 0
    for index, sentence in enumerate(case.answer.sentences):
        unusual = sentence.specifics - seen
        grounded = index == 0 or sentence.specifics & topic or sentence.names or sentence.vocabulary & PERSONAL
        if not grounded or not unusual or sentence.vagueness > 0.4:
            continue
        seen, topic, kept = seen | unusual, topic | unusual, kept + sentence.word_count
        value = sum(0.4 + 0.6 * ramp(len(k), 3, 7) for k in sorted(unusual))
        rated.append((value * min(1.0, 25 / max(1, sentence.word_count)), str(sentence)))
    if not rated:
        return 0.0, "only stock talk or unconnected generalities"
    rated.sort(reverse=True)
    peak = rated[0][0] + 0.5 * sum(value for value, _ in rated[1:3])
    focus = min(1.0, kept / text.word_count)
    score = saturate(peak, 2.5) * (0.25 + 0.75 * focus) * (1 - text.repetition)
    return score, f"most striking: {rated[0][1][:90]!r}; {focus:.0%} of the words are in sentences that add something"
