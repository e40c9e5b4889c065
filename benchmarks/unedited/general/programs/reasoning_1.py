"""Where reasoning is called for, the response gives inferences about the problem itself, or sums that hold."""

from judgec.kit import Case, Phrases, Verdict, equations, ramp, saturate

ASKS = Phrases("why", "explain", "justify", "prove", "derive", "show your", "show that", "reasoning", "step by step", "step-by-step")
IMPLIES = Phrases("calculate", "solve", "should i", "which is better", "compare", "estimate", "decide", "recommend")
INFERS = Phrases("because", "since", "therefore", "thus", "hence", "so", "it follows", "which means", "this means", "which gives",
                 "to get", "as a result", "due to", "implies", "given that", "otherwise", "leads to", "causes")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    prompt = case.prompt
    if not prompt.is_english or not case.response.is_english:
        return None
    need = 1.0 if ASKS.found(prompt) else 0.7 if IMPLIES.found(prompt) or len(prompt.numbers) >= 2 else 0.15
    known, credited = set(prompt.specifics | prompt.numbers), set()
    steps, example = 0.0, ""
    for sentence in case.response.core.sentences:
        # A connective counts only in a sentence that has content and is about the problem.
        hollow = sentence.vagueness > 0.5 or 4 * INFERS.count(sentence) > sentence.word_count
        if hollow or sentence.endswith("?") or sentence.lowered in prompt.lowered:
            continue
        terms = sentence.specifics | {quantity.value for quantity in sentence.quantities}
        if INFERS.found(sentence) and terms & known:
            steps += ramp(len(terms - credited), 1, 3.5)
            credited |= terms
            example = example or sentence[:70]
        known |= terms
    sums = {e.text for e in equations(case.response) if e.holds}
    shown = saturate(min(steps, 1 + case.substance / 10) + len(sums), 0.8)
    return 1 - need * (1 - shown), f"need {need}; {steps:.1f} inferences, {len(sums)} correct sums; {example!r}"
