"""Each name or number that neither the source nor the question gives halves the score."""

from judgec.kit import Case, Verdict, stem


def judge(case: Case) -> Verdict:
    answer, source = case.response.core, case.source
    if not case.response.words:
        return 0.0, "empty"
    if not source or not answer.is_english:
        return None
    known = f"{source.lowered} {case.prompt.lowered}"
    names = [name for name in sorted(answer.names) if name not in known and stem(name) not in source.keywords]
    numbers = sorted(answer.numbers - source.numbers - case.prompt.numbers - {1.0})
    return 0.5 ** min(len(names) + len(numbers), 20), f"not in the source: {[*names, *numbers][:6]}"
