"""Share of the premise's key words that the story works into sentences of its own."""

from judgec.kit import Case, Verdict, ramp, share, stem

TASK = frozenset(stem(w) for w in "write tell story short tale prompt wp words someone".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    premise = case.prompt.specifics - TASK
    if not premise:
        return None
    echoes = {s.words for s in case.prompt.sentences}
    uses = dict.fromkeys(sorted(premise), 0)
    for sentence in case.answer.sentences:
        heap = sentence.word_count >= 6 and len(sentence.stems) > 0.88 * sentence.word_count
        if heap or sentence.words in echoes or share(sentence.keywords, case.prompt.keywords) > 0.8:
            continue
        roots = {term[:6] for term in sentence.keywords}
        for term in uses:
            uses[term] += term[:6] in roots
    credit = sum(1 - 0.3 ** count for count in uses.values())
    score = ramp(credit / min(len(premise), 14), 0.0, 0.9)
    return score, f"parts of the premise unused: {[term for term, count in uses.items() if not count][:6]}"
