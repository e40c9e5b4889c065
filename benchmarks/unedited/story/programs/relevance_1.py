"""The story takes up the premise's elements and adds material of its own."""

from judgec.kit import Case, Verdict, saturate, share, stem

TASK = frozenset(stem(w) for w in "write tell short story tale prompt word please wp".split())


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    premise = case.prompt.specifics - TASK
    if not premise:
        return None
    story = case.answer
    roots = {k[:5] for k in story.keywords if len(k) >= 5}
    used = {k for k in premise if k in story.keywords or k[:5] in roots}
    added = story.specifics - case.prompt.keywords
    uptake = 0.6 * share(premise, used) ** 0.7 + 0.4 * saturate(len(used), 2)
    score = uptake * saturate(len(added), 4) * (1 - case.response.repetition)
    return score, f"takes up {sorted(used)[:6]}; misses {sorted(premise - used)[:6]}; adds {len(added)} specifics"
