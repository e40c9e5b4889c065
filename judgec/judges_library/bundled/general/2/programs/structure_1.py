"""A list or table where one is asked for, a long answer in parts, and no scaffolding around a short one."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, why_not_english

WANTS_LAYOUT = Phrases("list", "steps", "step by step", "step-by-step", "table", "outline", "bullet", "checklist")


def judge(case: Case) -> Verdict:
    text = case.response
    if why := why_not_english(text):
        return cannot_tell(why)
    if text.is_blank:
        return 0.0, "empty"
    parts = text.prose.strip().replace("\n\n", "\n").count("\n") + 1 + len(text.code_blocks)
    if parts < 3 and not text.code_blocks and WANTS_LAYOUT.count(case.prompt):
        return 0.3, "asked for a list or table, and gave running text"
    if text.headings and case.gist.text.word_count < 12 * len(text.headings):
        return 0.3, "more headings than its length needs"
    # Layout earns only as far as there is something to lay out.
    need = ramp(case.gist.amount, 20, 75)
    return 0.5 + need * (0.7 * ramp(parts, 1, 7) - 0.2), f"about {case.gist.amount:.0f} particulars in {parts} parts"
