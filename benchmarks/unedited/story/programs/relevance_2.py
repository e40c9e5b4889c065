"""The premise, and what the story attaches to it, runs through the beginning, middle and end."""

from judgec.kit import Case, Verdict, saturate, stem

TASK = frozenset(stem(w) for w in "write tell short story tale prompt word please wp".split())


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    premise = case.prompt.specifics - TASK
    if not premise:
        return None
    story = case.answer
    stems = story.stems
    if not stems:
        return 0.0, "nothing beyond the prompt"
    attached = set()
    for sentence in story.sentences:
        if len(sentence.keywords & premise) >= min(2, len(premise)):
            attached |= sentence.specifics - premise
    values, hits, earlier = [], [], set()
    for third in range(3):
        part = set(stems[third * len(stems) // 3:(third + 1) * len(stems) // 3])
        direct = part & premise
        carried = part & attached & earlier
        chance = 1 + len(part) / 150
        values.append(saturate(len(direct) + 0.7 * saturate(len(carried), 1), 0.8 * chance))
        hits.append(sorted(direct)[:3])
        earlier |= part
    added = saturate(len(story.specifics - case.prompt.keywords), 3)
    score = sum(values) / 3 * added * (1 - case.response.repetition)
    return score, f"premise in the beginning, middle and end: {hits}"
