"""Real lists appear where the task wants them, long text is broken up, and no scaffolding stands empty."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, items_requested, ramp, saturate

LISTING = Phrases("step by step", "step-by-step", "steps", "instructions", "checklist", "list of", "list the", "list some",
                  "bullet points", "itinerary", "recipe", "outline", "agenda", "a table", "pros and cons")
HEADING = re.compile(r"^#{1,6} .*$", re.M)


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.is_english:
        return None
    wants = bool(LISTING.found(case.prompt)) or (items_requested(case.prompt) or 0) >= 4
    body = response.core.vocabulary
    items = {item.core.words for item in response.bullets if item.core.words and item.core.vocabulary <= body}
    sections = [Text(part).word_count for part in HEADING.split(response)[1:]]
    excess = float(sum(size < (2 if wants else 6) for size in sections[1:]))
    if not wants:
        excess += 0.4 * sum(len(item) < 4 for item in items) * (case.substance < 40)
        excess += (len(sections) > 0 or response.table_count > 0) * (case.substance < 15)
    longest = max((line.word_count for line in response.core.lines), default=0)
    factors = {"empty scaffolding": 1 - saturate(excess, 1.5), "long unbroken block": 0.2 + 0.8 * ramp(longest, 240, 40)}
    if wants and not (response.table_count or response.code_blocks):
        # Only list items and sections count as structure: more sentences or lines do not.
        pieces = max(len(items), sum(size >= 3 for size in sections))
        factors["list wanted"] = 0.25 + 0.75 * ramp(pieces, 1, min(3, max(2, items_requested(case.prompt) or 3)))
    score = 1.0
    for value in factors.values():
        score *= value
    return score, f"{len(sections)} sections, {len(items)} items; weakest: {min(factors, key=factors.get)}"
