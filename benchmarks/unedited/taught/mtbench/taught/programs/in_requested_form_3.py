"""The share of the response that lies inside the requested structure, rather than in prose around it."""

import re

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english

SHAPES = (
    ("data", r"\b(?:as|in|return|output) (?:an? )?(?:json|yaml)\b|\b(?:json|yaml) (?:format|only|dict|object|array)", r'^[\[\]{}]|^"[^"]+"\s*:|^[\w-]+:'),
    ("rows", r"\b(?:make|create|as|in|into) a (?:\w+ )?table\b", r"\|.*\|"),
    ("records", r"\bcsv (?:format|string)|\b(?:as|in) csv\b", r"^[^,]{1,50},.*[^.:]$"),
    ("items", r"\bbullet(?:ed)? (?:list|points)|\bnumbered (?:list|steps)|\ban outline\b", r"^(?:[-*•+#]|\w{1,4}[.)] )"),
    ("short lines", r"\b(?:write|compose)\b[^.\n]{0,30}\b(?:poem|haiku|sonnet|limerick)\b|\bline.by.line format|\bone per line", r"^.{1,80}$"),
    ("a bare answer", r"\b(?:in|with) (?:one|a single) word\b|\bonly (?:yes or no|the number|the letter)", r"^\S+(?: \S+)?$"),
)
NEGATED = re.compile(r"\b(?:no|not|don't|without|avoid|never)\b[^.\n]{0,30}\b(?:bullets?|lists?|tables?|json)\b[^.\n]*")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(case.prompt, "prompt")
    if foreign or not case.prompt:
        return cannot_tell(foreign or "the row has no prompt")
    ask = NEGATED.sub(" ", case.prompt.lowered)
    lines = [line for line in text.lines if not line.startswith("`" * 3)]
    total = max(1, sum(len(line) for line in lines))
    results = []
    for name, cue, shape in SHAPES:
        if re.search(cue, ask):
            inside = sum(len(line) for line in lines if re.search(shape, line)) / total
            results.append((1.0 if name == "data" and text.is_json else ramp(inside, 0, 0.9), f"{inside:.0%} is set out as {name}"))
    if results:
        return max(results)
    if re.search(r"\b(?:one|single|in a) paragraph\b|\bin prose\b|\bin (?:one|a single) sentence\b", ask):
        extra = len(lines) - 1 + (max(0, len(text.sentences) - 1) if re.search(r"(?:one|single) sentence", ask) else 0)
        return 1 - saturate(max(0, extra), 2), f"{len(lines)} lines and {len(text.sentences)} sentences for one run of prose"
    return 1.0, "the prompt asks for no structure"
