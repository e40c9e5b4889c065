"""No sentence consists mostly of runs of words copied from the prompt or from earlier in the response."""

from judgec.kit import Case, Text, Verdict, ramp, saturate

FRAMING = Text("want ask asking asked question wonder know like request understand answer").keywords


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english or not case.prompt.is_english:
        return None
    asked, seen, marks = case.prompt.ngrams(2), set(), []
    for s in case.response.core.sentences:
        runs = list(zip(s.words, s.words[1:]))
        if not runs or not s.specifics:
            continue
        again = 0
        for run in runs:
            again += run in seen
            seen.add(run)
        # Borrowing the prompt's wording is fine in a sentence that goes on to add something.
        own = len(s.specifics - case.prompt.keywords - FRAMING)
        echo = sum(run in asked for run in runs) / len(runs) * 1.6 / (1 + 2 * own)
        marks.append((max(again / len(runs), min(1.0, echo) * (0.4 if s.endswith(":") else 1.0)), s))
    code = Text(" ".join(block.code for block in case.response.code_blocks))
    new = (case.answer.specifics | code.specifics) - case.prompt.keywords - FRAMING
    substance = 0.1 + 0.9 * saturate(len(new), 0.4)
    if not marks:
        return substance, f"no sentences to compare; {len(new)} new terms"
    # The most copied sentences set the score, so that added text cannot dilute them.
    marks.sort(reverse=True)
    worst = marks[:1 + len(marks) // 10]
    reused = sum(mark for mark, _ in worst) / len(worst)
    return (0.03 + 0.97 * ramp(reused, 0.8, 0.0)) * substance, f"{marks[0][0]:.0%} reused wording in {marks[0][1][:80]!r}"
