"""Where reasoning is called for, the answer has sums that hold or inferences with content tied to the problem."""

from judgec.kit import Case, Phrases, Verdict, equations, ramp, saturate

CALLS = Phrases("why", "explain", "justify", "prove", "show your", "reasoning", "derive", "solve", "calculate", "should i", "compare")
LINKS = Phrases("because", "since", "therefore", "so", "thus", "hence", "which means", "implies", "due to", "otherwise", "if", "as a result")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt.is_english or not case.response.is_english:
        return None
    sums = {e.text: e.holds for e in equations(case.response.plain)}
    steps, seen, quotes = 0.0, set(), []
    for at, s in enumerate(case.answer.sentences):
        # Only sentences tied to the problem, directly or through earlier such sentences, count at all.
        if at and not s.specifics & (case.prompt.specifics | seen) and not s.numbers & case.prompt.numbers:
            continue
        fresh = s.specifics - seen
        if LINKS.count(s) and fresh and s.specifics & (case.prompt.specifics | seen):
            steps += saturate(len(fresh), 2) * (1.0 if fresh - case.prompt.keywords else 0.6) * ramp(s.vagueness, 0.7, 0.3)
            quotes.append(s[:60])
        seen |= s.specifics
    if not CALLS.count(case.prompt) and len(case.prompt.numbers) < 2:
        return 0.55 + 0.3 * saturate(len(seen) + 5 * bool(case.response.code_blocks), 4), "the task calls for little reasoning"
    steps += min(4, sum(sums.values())) + 0.01 * min(40, len(seen - case.prompt.keywords))
    shown = saturate(steps, 0.7) * 0.6 ** sum(not holds for holds in sums.values())
    return shown, f"sums: {list(sums)[:3]}; inferences: {quotes[:2]}"
