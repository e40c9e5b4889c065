"""Even the least measured sentences are free of stacked hedges and sweeping absolutes."""

from judgec.kit import Case, Phrases, Verdict, saturate

HEDGES = frozenset("may might maybe perhaps possibly could somewhat arguably seems potentially guess unsure conceivably".split())
DOUBT = Phrases("i think", "not sure", "really sure", "can't be sure", "hard to say", "be wrong", "who knows", "don't quote me")
STRONG = frozenset("definitely guaranteed absolutely undoubtedly unquestionably certainly foolproof infallible".split())
SWEEPING = frozenset("always never everyone everybody impossible certain exception cures".split())
NEGATORS = frozenset("not no isn't aren't can't cannot doesn't don't nothing almost nearly".split())


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    marks = []
    for s in dict.fromkeys(case.response.core.sentences):
        words = s.words
        asserted = [word for at, word in enumerate(words) if NEGATORS.isdisjoint(words[max(0, at - 3):at])]
        sweep = sum(word in SWEEPING for word in asserted)
        force = sum(word in STRONG for word in asserted) + 0.2 * sweep * sweep
        doubt = sum(word in HEDGES for word in words) + 1.5 * DOUBT.count(s)
        marks.append((0.35 ** force * (0.95 if 0 < doubt <= 1 else 0.6 ** max(0, doubt - 1)), s))
    if not marks:
        return (0.8 if case.response.code_blocks else 0.0), "no claims in prose"
    # The worst sentences set the score, so that adding neutral ones cannot dilute them.
    marks.sort()
    fit = marks[0][0] * (marks[1][0] ** 0.5 if len(marks) > 1 else 1.0)
    said = {t for at, s in enumerate(case.answer.sentences) if not at or s.specifics & case.prompt.specifics for t in s.specifics}
    score = fit * (0.65 + 0.35 * saturate(len(said - case.prompt.keywords), 2))
    return score, f"least measured ({marks[0][0]:.2f}): {marks[0][1][:90]!r}"
