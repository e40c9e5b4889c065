"""The response works from the prompt's givens to something new, in figures or in reasons that have content."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, equations, ramp, saturate, share

ASKS = Phrases("why", "explain", "justify", "prove", "derive", "show your", "reasoning", "step by step", "step-by-step", "solve", "calculate", "should i")
REASON = re.compile(r"\b(?:because|since|given that|so that|which means|due to|it follows that|, so)\b([^,;!?\n]+)")
OPERATION = re.compile(r"[\d)][a-z]?\s*(?:[+*/×÷^=]|- |times|plus|minus|divided by|multiplied by)\s*[$(]?\d|\b(?:subtract|divide by|multiply by|add) \d")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.is_english or not case.response.is_english:
        return None
    prompt = case.prompt
    need = 1.0 if ASKS.found(prompt) else 0.6 if len(prompt.numbers) >= 2 else 0.15
    known, working, reasons, seen = set(prompt.numbers), 0.0, 0.0, set()
    for sentence in case.response.core.sentences:
        if sentence.lowered in prompt.lowered:
            continue
        if OPERATION.search(sentence.lowered) and sentence.numbers - known and all(e.holds for e in equations(sentence)):
            working += 1.0 if sentence.numbers & known else 0.3
            known |= sentence.numbers
        match = REASON.search(sentence.lowered)
        if match and sentence.vagueness <= 0.5:
            # The reason itself must say something, and the sentence must concern the problem.
            clause = Text(match.group(1))
            content = ramp(len(clause.specifics | clause.numbers), 1, 3)
            tied = max(ramp(share(prompt.specifics, sentence.specifics), 0, 0.25), 0.6 * bool(sentence.specifics & seen), 0.6 * bool(clause.numbers & known))
            reasons += content * tied * bool(sentence.specifics - seen)
        if sentence.vagueness <= 0.5:
            seen |= sentence.specifics
    shown = saturate(working + reasons, 0.7)
    return 1 - need * (1 - shown), f"need {need}; {working:.1f} worked steps from the givens and {reasons:.1f} stated reasons"
