"""The response gives as many items as the prompt asks for."""

import re

from judgec.kit import Case, Text, Verdict, items_requested

NUMBER = r"(\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty)"
ASKED = re.compile(r"\b(?:give|list|name|suggest|write|provide|share|recommend|offer|generate|draft|brainstorm|tell|need|want|are|think of|come up with|top)"
                   r"(?: (?:me|us|down|the|your|some|exactly|just|only|at least))* " + NUMBER + r" (?!(?:of|words?|sentences?|paragraphs?|lines?|years?|months?|weeks?|days?|hours?|minutes?|times|plus|minus|people)\b)[a-z]{3}")
MARKER = re.compile(r"^([ \t]*)(?:#+ +)?(?:\*\*)?(\d+[.)]|[-*+•])(?:\*\*)? +(?=.*\w)", re.M)
INLINE = re.compile(r"(?:^|\s)\(?\d{1,2}[.)] +\w")
SEPARATOR = re.compile(r"[,;] +(?:and |or )?")
AT_LEAST = re.compile(r"\bat least " + NUMBER + r"\b")


def judge(case: Case) -> Verdict:
    text, asked = case.response, ASKED.search(case.prompt.lowered)
    if not text:
        return 0.0, "empty response"
    wanted = items_requested(case.prompt) or (asked and int(max(Text(asked.group(1)).numbers, default=1)))
    if not wanted:
        return (1.0, "no number of items is asked for") if case.prompt.is_english else None
    marks = [(len(indent), mark[0].isdigit()) for indent, mark in MARKER.findall(text.prose)]
    top = [numbered for depth, numbered in marks if depth <= min(marks)[0] + 1]
    if text.is_json and isinstance(text.json(), list):
        counts = [len(text.json())]
    elif text.table_count and not top:
        counts = [sum(line.startswith("|") for line in text.lines) - 2 * text.table_count]
    elif top:
        counts = [sum(top)] if any(top) else [len(top), len(text.headings) or len(top)]
    elif len(INLINE.findall(text.plain)) > 1:
        counts = [len(INLINE.findall(text.plain))]
    else:
        body = Text("\n".join(line for line in text.core.lines if not line.endswith(":")))
        series = max((SEPARATOR.split(s.split(": ")[-1]) for s in body.sentences), key=len, default=[])
        listed = len(series) + any(" and " in last or " or " in last for last in series[-1:])
        counts = [max(listed, len(text.code_blocks)), len(body.lines) if len(body.lines) > 1 else len(body.sentences)]
    met = wanted in counts or bool(AT_LEAST.search(case.prompt.lowered) and max(counts) > wanted)
    return float(met), f"asked for {wanted} items, found {wanted if wanted in counts else counts[0]}"
