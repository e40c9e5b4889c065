"""The response's dominant shape is one that suits the kind of text named in the prompt's requests."""

import re
from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, requests_in, why_not_english

KINDS = ((r"\bjson\b", ("json",)), (r"\b(?:a|markdown) table\b|\btabular\b", ("table",)), (r"\b(?:one|single) sentence\b", ("sentence",)), (r"\b(?:no|not|without|avoid)\b(?: \w+){0,2} (?:bullet|list)|\b(?:one|single) paragraph\b", ("prose",)), (r"\b(?:write|compose|create|craft)\b.{0,30}\b(?:poem|haiku|sonnet|limerick|song|rap)\b", ("verse",)), (r"\b(?:write|compose|draft)\b.{0,30}\b(?:e-?mail|letter)\b", ("letter",)), (r"\b(?:write|create|generate|simulate)\b.{0,30}\b(?:dialogue|conversation|screenplay)\b", ("turns",)), (r"\b(?:write|implement|create)\b.{0,30}\b(?:function|query|code|python)\b", ("code",)), (r"^list\b|\b(?:a|numbered|bulleted) list\b|\bbullet|\bchecklist\b|\bstep.by.step\b", ("list", "table")), (r"\b(?:write|tell|compose|craft)\b.{0,30}\b(?:story|essay|speech|paragraph|tale)\b", ("prose",)))
TURN = re.compile(r"[^:]{1,30}:\s*\S|[\"\u201c]")
SALUTE = re.compile(r"\W*(?:dear|hi|hello|hey|subject|greetings|to whom)\b")
CODE = re.compile(r"(?m)^\s*(?:def |import |function |SELECT |return )|[;{}]$")


def shapes(text: Text) -> dict:
    lines, total = text.lines, max(1, len(text.lines))
    listed = len(text.bullets) / total
    return {
        "json": float(text.is_json), "table": ramp(text.table_count, 0, 1), "sentence": ramp(len(text.sentences), 3, 1),
        "code": 1.0 if text.code_blocks else ramp(len(CODE.findall(text)), 0, 2),
        "list": max(ramp(listed, 0.0, 0.4), 0.6 * ramp(total, 1, 5)), "prose": ramp(listed, 0.8, 0.1),
        "verse": ramp(total, 1, 3) * ramp(sum(line.word_count < 15 for line in lines) / total - listed, 0.1, 0.8),
        "turns": ramp(sum(bool(TURN.match(line)) for line in lines), 0, 4),
        "letter": 0.7 * any(SALUTE.match(line.lowered) for line in lines[:12]) + 0.3 * ramp(total - len(text.bullets), 1, 4),
    }


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.prompt, "prompt"):
        return cannot_tell(why_not_english(case.prompt, "prompt"))
    asks = [ask.lowered for ask in requests_in(case.prompt)] + [case.prompt.lowered[:200], case.prompt.lowered[-200:]]
    for pattern, suitable in KINDS:
        if any(re.search(pattern, ask) for ask in asks):
            found = shapes(case.response)
            return max(found[name] for name in suitable), f"{suitable[0]} was asked for; the response opens {case.response[:60]!r}"
    return 1.0, "the prompt names no kind of text"
