"""The answer supplies figures, names and code that the prompt did not."""

from judgec.kit import Case, Text, Verdict, ramp, saturate


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    answer = case.answer
    figures = answer.numbers - case.prompt.numbers
    names = (answer.names & answer.vocabulary) - case.prompt.vocabulary
    measures = {q.value for q in answer.quantities if q.unit} - {q.value for q in case.prompt.quantities}
    code = Text(" ".join(block.code for block in case.response.code_blocks))
    terms = answer.specifics - case.prompt.keywords
    particulars = min(len(terms), len(figures) + len(names) + 0.5 * len(measures)) + 0.3 * len(code.specifics) + 0.1 * len(terms)
    density = particulars / (10 + case.response.core.word_count)
    score = (0.5 * saturate(particulars, 3) + 0.5 * saturate(density, 0.06)) * (0.4 + 0.6 * ramp(case.response.core.vagueness, 0.6, 0.1))
    return score, f"figures {sorted(figures)[:4]}, names {sorted(names)[:4]}, {len(terms)} new terms"
