"""Every quantity with a unit matches a policy quantity in both value and unit."""

from judgec.kit import Case, Verdict, saturate


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.context:
        return None
    policy = {(round(q.value, 2), q.unit) for q in case.context.quantities}
    told = {(round(q.value, 2), q.unit) for q in case.prompt.quantities}
    stated = {(round(q.value, 2), q.unit) for q in case.response.core.quantities}
    wrong = sorted(q for q in stated - policy - told if q[1])
    wrong += [(n, "") for n in sorted(case.response.core.numbers - case.context.numbers - case.prompt.numbers)
              if (n, "") in stated and n < 1000]
    right = policy & {(round(q.value, 2), q.unit) for q in case.answer.quantities}
    if wrong:
        return 0.4 * (len(right) + 0.25) / (len(right) + len(wrong)), f"not in the policy: {wrong[:4]}"
    if not right:
        return 0.4 + 0.2 * saturate(len(case.answer.specifics & case.context.keywords), 3), "gives no policy figure"
    return 0.7 + 0.3 * saturate(len(right), 0.7), f"all from the policy: {sorted(right)[:4]}"
