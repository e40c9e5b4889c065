"""The response opens new threads, by asking, disclosing, or informing on the topic of the conversation."""

from judgec.kit import Case, Phrases, Verdict, saturate, stem

SELF = frozenset("i i'm i've i'd my our".split())
REQUESTS = Phrases("tell me", "show me", "let me know", "how about", "what about")
NODS = frozenset(stem(w) for w in (
    "oh aw ah wow okay ok yeah yes nice good great fine cool glad sound seem sure well right "
    "congratulations thanks sorry say see guess true agree certain"
).split())


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    answer, seen = case.answer, set(case.prompt.keywords) | NODS
    topic = (case.prompt.specifics | case.context.specifics) - NODS
    threads, topics, kept = {}, [], 0
    for sentence in answer.sentences:
        fresh = sentence.specifics - seen
        depth = saturate(len(fresh), 2) * (1 - sentence.vagueness)
        if sentence.word_count >= 3 and (sentence in answer.questions or REQUESTS.found(sentence)):
            kind, value = "asks", 1 + depth
        elif sentence.vocabulary & SELF:
            kind, value = "discloses", 0.8 * depth
        elif sentence.specifics & topic or sentence.names:
            kind, value = "informs", 0.5 * depth
        else:
            continue  # An impersonal remark off the topic opens nothing.
        seen |= fresh
        topics.extend(sorted(fresh))
        kept += sentence.word_count
        threads[kind] = max(threads.get(kind, 0.0), value)
    focus = min(1.0, kept / case.response.word_count)
    score = saturate(sum(threads.values()), 0.7) * (0.5 + 0.5 * focus)
    return score, f"moves: {[k for k, v in threads.items() if v]}; new topics: {topics[:6]}"
