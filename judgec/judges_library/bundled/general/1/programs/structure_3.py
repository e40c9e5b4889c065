"""The number of blocks is close to what the kind of task and the amount of content call for."""

import math

from judgec.kit import Case, Phrases, Verdict, items_requested, ramp, saturate

LIST = Phrases("step by step", "step-by-step", "steps", "instructions", "list", "checklist", "table", "outline", "schedule", "recipe")
LINED = Phrases("poem", "haiku", "song", "sonnet", "limerick", "dialogue", "email", "letter", "script")


def judge(case: Case) -> Verdict:
    text = case.response
    if not text:
        return 0.0, "empty response"
    if not case.prompt.is_english:
        return None
    words = max(1, text.core.word_count)
    blocks = max(1, len(text.plain.lines) + len(text.headings))
    count = items_requested(case.prompt)
    if text.code_blocks or text.is_json:
        kind, low, high = "code", max(1, words / 110), 3 + words / 5
    elif count or LIST.count(case.prompt):
        kind, low, high = "a list", max(min(count or 4, 4, words / 4), words / 70), 3 + words
    elif LINED.count(case.prompt):
        kind, low, high = "lines", max(1, words / 90), 3 + words / 3
    else:
        kind, low, high = "prose", max(1, words / 110), 2 + words / 9
    distance = max(0.0, math.log(low / blocks), math.log(blocks / high))
    substance = 0.65 + 0.35 * saturate(len(case.answer.specifics) + 5 * bool(text.code_blocks), 5)
    score = (0.05 + 0.95 * ramp(distance, 1.6, 0.0)) * substance * (0.8 if text.is_cut_off and kind == "prose" else 1.0)
    return score, f"{blocks} blocks for {words} words; {kind} calls for {low:.0f} to {high:.0f}"
