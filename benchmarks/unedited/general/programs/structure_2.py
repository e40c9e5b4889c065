"""The typical block of the response is the right size for the task: neither a sliver nor a slab."""

import math
import re
import statistics

from judgec.kit import Case, Phrases, Text, Verdict, items_requested, ramp

LISTING = Phrases("step by step", "step-by-step", "steps", "instructions", "checklist", "list of", "list the", "list some",
                  "bullet points", "itinerary", "recipe", "outline", "schedule", "table")
MARKED = re.compile(r"(?:[-*+•]|\d{1,3}[.)]|#{1,6}) |\|")


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.is_english:
        return None
    text = response.core
    if response.is_json or not text.word_count:
        return 0.9, "code or data, which has its own layout"
    # Only marked blocks of the body count, so that appended prose or references change nothing.
    marked = [line for line in Text(response.prose).lines if MARKED.match(line) and not line.is_blank and not line.links]
    sizes = [max(1, line.core.word_count) for line in marked if not line.startswith("#")]
    wanted = items_requested(case.prompt) or 0
    listing = bool(LISTING.found(case.prompt)) or wanted >= 4
    slab = max(line.word_count for line in text.lines)
    score = 0.15 + 0.85 * ramp(math.log(max(1, slab)), math.log(260), math.log(45))
    if listing and not response.code_blocks:
        score *= 0.25 + 0.75 * ramp(len(marked), 1.5, 4)
    elif marked and not wanted:
        typical = statistics.median(sizes) if sizes else 10
        slivers = len(marked) * ramp(typical, 8, 3) * (1.0 if case.substance < 50 else 0.15)
        score *= 0.15 + 0.85 * ramp(slivers, 6, 0)
    return score, f"{len(marked)} marked blocks, longest block {slab} words; a list is {'' if listing else 'not '}called for"
