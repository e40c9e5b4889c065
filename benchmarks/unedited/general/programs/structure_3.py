"""Each structural device earns its place: headings have bodies, tables have columns, and sequences are not crammed."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, ramp, saturate

HEADING = re.compile(r"^#{1,6} .*$", re.M)
LISTING = Phrases("step by step", "step-by-step", "steps", "instructions", "checklist", "list of", "bullet points", "outline", "itinerary")


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.is_english:
        return None
    # Sizes and items come from the body alone: citations and reference lists are not structure.
    body = response.core
    items = [item.core for item in response.bullets if item.core.words and item.core.vocabulary <= body.vocabulary]
    wants = LISTING.found(case.prompt)
    sections = [Text(part).core.word_count for part in HEADING.split(response.prose)[1:]]
    rows = [line for line in Text(response.prose).lines if line.startswith("|")]
    chopped = sum(item[:1].islower() for item in items) if items and items[0][:1].isupper() else 0
    faults = {
        "headings over thin sections": sum(ramp(size, 5 if wants or response.code_blocks else 14, 0) for size in sections[len(sections) > 1:]),
        "one-column table": 1.5 if rows and max(row.count("|") for row in rows) <= 2 else 0.0,
        "list of one item": 0.6 if len(items) == 1 else 0.0,
        "wall of text": sum(3 * ramp(line.word_count, 50, 300) for line in body.lines),
        "series crammed into a sentence": max((ramp(s.count(", "), 3, 10) for s in body.sentences), default=0.0),
        "scattered bold": ramp(len(response.bold) / max(20, body.word_count), 0.05, 0.25),
        "sentence chopped into bullets": 0.4 * min(6, chopped),
        "list asked for but not given": 2.5 if wants and not (len(items) > 1 or len(sections) > 1 or rows or response.code_blocks) else 0.0,
    }
    total = sum(faults.values())
    return 1 - saturate(total, 1.2), f"main fault: {max(faults, key=faults.get)}" if total else "the layout fits"
