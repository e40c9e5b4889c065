"""Each figure is attached to the same subject as in the policy sentence that gives it."""

from judgec.kit import Case, Text, Verdict, saturate


def figures(text: Text) -> set:
    return {(round(q.value, 2), q.unit) for q in text.quantities if q.unit or q.value < 1000}


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.context:
        return None
    subjects = {}
    for rule in case.context.sentences:
        for figure in figures(rule):
            subjects.setdefault(figure, set()).update(w for w in rule.specifics if w.isalpha())
    told = figures(case.prompt)
    checks = []
    for sentence in case.response.core.sentences:
        for figure in sorted(figures(sentence)):
            if figure in subjects:
                fit = saturate(len(sentence.keywords & subjects[figure]), 1)
                checks.append((0.4 + 0.6 * fit, str(sentence)))
            elif figure not in told:
                checks.append((0.0, str(sentence)))
    if not checks:
        return 0.3 + 0.25 * saturate(len(case.answer.specifics & case.context.keywords), 3), "no figures to check"
    lowest, quote = min(checks)
    distinct = set(checks)
    mean = sum(score for score, text in distinct) / len(distinct)
    return 0.65 * lowest + 0.35 * mean, f"least supported figure is in: {quote[:140]!r}"
