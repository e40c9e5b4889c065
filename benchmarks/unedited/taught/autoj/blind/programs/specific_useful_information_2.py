"""The answer holds concrete details: figures, names, precise terms and code, in place of generalities."""

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, stem, why_not_english

GENERIC = frozenset(stem(word) for word in (
    "thing way important good great nice best different various many lot depend situation factor option choice "
    "consider need people something everything everyone general generally appropriate proper properly necessary "
    "right try find make help question answer reason kind number result sorry apologize assist information provide").split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(case.response)
    if foreign:
        return cannot_tell(foreign)
    answer = case.answer
    terms = answer.specifics - GENERIC - case.prompt.keywords
    precise = {term for term in terms if len(term) >= 7}
    names = sorted(name for name in answer.names if name not in case.prompt.lowered)
    figures = sorted(answer.numbers - case.prompt.numbers)
    code = Text("\n".join(block.code for block in case.response.code_blocks))
    anchors = min(len(names) + 1.5 * len(figures), 0.4 * len(terms))
    details = 0.5 * len(terms) + 0.5 * len(precise) + anchors + 0.6 * len(code.specifics)
    details = min(details, 1.3 * case.substance) * (0.5 + 0.5 * ramp(answer.vagueness, 0.55, 0.15))
    return saturate(details, 22), f"figures {figures[:4]}, names {names[:4]}, precise terms {sorted(precise)[:5]}"
