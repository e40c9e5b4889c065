"""The answer works from the prompt's givens, combining them and reaching intermediate results."""

from judgec.kit import Case, Phrases, Verdict, equations, saturate, share

CALLS = Phrases("why", "explain", "justify", "prove", "show your", "reasoning", "derive", "solve", "calculate", "should i", "step by step")
RELATION = Phrases("than", "because", "since", "per", "each", "times", "divided", "equals", "causes", "means", "leads to", "unless")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt.is_english or not case.response.is_english:
        return None
    prompt, answer = case.prompt, case.answer
    new = answer.specifics - prompt.keywords
    if not CALLS.count(prompt) and len(prompt.numbers) < 2:
        return 0.55 + 0.3 * saturate(len(new) + 5 * bool(case.response.code_blocks), 3), "the task calls for little reasoning"
    sums = equations(case.response.plain)
    numeric = 0.0
    if prompt.numbers:
        derived = answer.numbers - prompt.numbers
        numeric = share(prompt.numbers, answer.numbers) * saturate(max(0, len(derived) - 1), 0.5)
        numeric *= 1.0 if any(e.holds for e in sums) else 0.7
    known, related = set(prompt.specifics), set()
    for s in answer.sentences:
        if RELATION.count(s) and s.specifics & known and len(s.specifics) >= 3:
            related |= s.specifics
            known |= s.specifics
    verbal = saturate(len(related), 3.5)
    score = 1 - (1 - numeric) * (1 - verbal) * (1 - 0.25 * saturate(len(new), 15))
    score *= 0.6 ** sum(not e.holds for e in sums)
    return score, f"givens used: {sorted(prompt.numbers & answer.numbers)[:4]}; terms put in relation: {sorted(related)[:6]}"
