"""The amount of layout fits what it holds and the task: neither scaffolding round a few words nor a wall of text."""

import re

from judgec.kit import Case, Phrases, Verdict, items_requested, ramp, saturate

LIST = Phrases("step by step", "step-by-step", "steps", "instructions", "list", "checklist", "table", "outline", "grouped", "itinerary", "recipe")
HEADING = re.compile(r"^#{1,6} .*$", re.M)
WORD = re.compile(r"\w+")


def judge(case: Case) -> Verdict:
    text = case.response
    if not text:
        return 0.0, "empty response"
    if not case.prompt.is_english:
        return None
    wanted = bool(LIST.count(case.prompt) or items_requested(case.prompt))
    # Layout is weighed against its own typical contents, so that text added elsewhere cannot justify it.
    sizes = sorted(len(WORD.findall(part)) for part in HEADING.split(text.prose)[1:])
    items = sorted(item.word_count for item in text.bullets)
    clutter = 1.0
    if len(sizes) > 1 and not text.code_blocks:
        clutter = 0.15 + 0.85 * ramp(sizes[(len(sizes) - 1) // 2], 0 if wanted else 4, 4 if wanted else 25)
    elif sizes:
        clutter = 0.8 + 0.2 * ramp(text.core.word_count, 60, 250)
    if len(items) > 1 and not wanted:
        clutter *= 0.5 + 0.5 * ramp(items[(len(items) - 1) // 2], 1, 5)
    longest = max((line.word_count for line in text.core.lines), default=0)
    wall = 0.15 + 0.85 * ramp(longest, 320, 60)
    laid_out = len(items) > 1 or text.table_count or text.code_blocks
    run = max((s.word_count / (1 + s.count(",")) for s in text.core.sentences), default=0)
    missing = 0.25 + 0.4 * ramp(run, 25, 4) if wanted and not laid_out else 1.0
    substance = 0.7 + 0.3 * saturate(len(case.answer.specifics) + 5 * bool(text.code_blocks), 1.5)
    reason = f"section sizes {sizes[:6]}, {len(items)} items, longest block {longest}; list wanted: {wanted}"
    return clutter * wall * missing * substance, reason
