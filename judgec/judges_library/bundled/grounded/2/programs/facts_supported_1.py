"""Each name or number that neither the source nor the question gives halves the score."""

from judgec.kit import Case, Verdict, cannot_tell, stem, why_not_english


def judge(case: Case) -> Verdict:
    answer, source = case.response.core, case.context
    if not case.response.words:
        return 0.0, "empty"
    if not source.strip():
        return cannot_tell("the row has no context")
    if why := why_not_english(answer):
        return cannot_tell(why)
    known = f"{source.lowered} {case.prompt.lowered}"
    names = [name for name in sorted(answer.names) if name not in known and stem(name) not in source.keywords]
    numbers = sorted(answer.numbers - source.numbers - case.prompt.numbers - {1.0})
    return 0.5 ** min(len(names) + len(numbers), 20), f"not in the source: {[*names, *numbers][:6]}"
