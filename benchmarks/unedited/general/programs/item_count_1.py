"""The count of distinct top-level list items, or of items in a series, is close to the number requested."""

import re

from judgec.kit import Case, Text, Verdict, items_requested

NUMBERED = re.compile(r"^([ \t]*)(?:#+ )?\**\d{1,3}[.)]\**[ \t]+(.+)", re.M)
BULLET = re.compile(r"^([ \t]*)[-*+•][ \t]+(.+)", re.M)
SERIES = re.compile(r"[,;]\s+(?:and |or )?|\s(?:and|or)\s")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    wanted = items_requested(case.prompt)
    if not wanted:
        return 1.0, "no number of items is requested"
    marked = NUMBERED.findall(case.response) or BULLET.findall(case.response)
    core = case.response.core
    if marked:
        depth = min(len(indent) for indent, _ in marked)
        items = [text for indent, text in marked if len(indent) <= depth + 1]
    elif len(core.lines) > 1:
        items = [line for line in core.lines if not line.endswith(":")]
    elif len(core.sentences) > 1 and abs(len(core.sentences) - wanted) <= 1 and core.count(",") < wanted - 2:
        items = list(core.sentences)
    elif len(core.sentences) == wanted:
        items = list(core.sentences)
    else:
        items = max((SERIES.split(s.split(": ")[-1]) for s in core.sentences), key=len, default=[])
    given = len({Text(item).words for item in items} - {()})
    return (min(given, wanted) / max(given, wanted)) ** 2, f"asked for {wanted}, gives {given} distinct items"
