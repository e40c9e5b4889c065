"""Gives the new information held by the source sentences that best match the question."""

from collections import Counter

from judgec.kit import Case, Verdict, ramp, requests_in, share


def own_sentences(case, requests):
    """The answer's sentences; quoting a passage in the prompt counts too, unless the question is pasted as well."""
    pasted = any(request.lowered in case.response.lowered for request in requests)
    quoted = [] if pasted else [s for s in case.response.core.sentences if s.lowered in case.prompt.lowered]
    return [s for s in list(case.answer.sentences) + quoted if s.word_count < 10 or len(s.stems) < 0.85 * s.word_count]


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    requests = requests_in(case.prompt) or case.prompt.sentences[-1:]
    asked = {word for request in requests for word in request.keywords}
    passages = [s for s in case.source.sentences if s not in requests and s.specifics - asked]
    if not asked or not passages:
        return None
    said = {word for s in own_sentences(case, requests) for word in s.keywords}
    spread = Counter(word for s in passages for word in s.keywords & asked)
    ranked = sorted(((sum(1 / spread[word] for word in sorted(s.keywords & asked)), s) for s in passages), reverse=True)[:4]
    if not ranked[0][0]:
        return 0.6 * share(said - asked, case.source.keywords), "no source sentence matches the question"
    given = [((weight / ranked[0][0]) ** 2 * ramp(share(s.specifics - asked, said), 0, 0.9), s) for weight, s in ranked]
    score, quote = max(given)
    return score, f"gives {score:.0%} of the answer in {quote[:120]!r}"
