"""The shop takes responsibility, rather than making the customer the subject of a fault."""

import re

from judgec.kit import Case, Verdict, saturate

BLAME = re.compile(
    r"\byou(?:'ve| have| had)? (?:(?:\w+ly|must have|just) )?"
    r"(?:failed|forgot\w*|neglected|ignored|caused|broke\w*|dropped|damaged|misread|misused|messed)\b"
    r"|\byou (?:should|could|ought to)(?:n't| not)?(?: have|'ve) (?!received|got|had|been|an? |the |it |your )"
    r"|\byou (?:\w+ly )?(?:didn't|did not|never) (?:even )?(?:read|follow|check|bother|listen|update)"
    r"|(?<!not )(?<!n't )\byour (?:own )?(?:fault|mistake|error|negligence|carelessness)\b"
    r"|\bwhy (?:didn't|did|would) you\b"
)
SCORN = re.compile(
    r"\bseriously\?|\b(?:stupid|idiot\w*|dumb|obviously|shut up|go away|calm down)\b"
    r"|\b(?:stop|quit) (?:wasting|bothering|complaining|whining|asking)|\bnot (?:my|our) problem"
)
OWNING = re.compile(r"\b(?:i|we)(?:'ll|'ve| will| have| can)\b|\b(?:sorry|apolog\w+|please|thanks?|happy to)\b")


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    text = case.response.plain.lowered
    faults = BLAME.findall(text) + SCORN.findall(text)
    if faults:
        return 0.2 / len(faults), f"blame or scorn: {faults[:3]}"
    owned = [s for s in case.answer.sentences if OWNING.search(s.lowered)]
    content = {word for s in owned for word in s.specifics}
    base = 0.25 + 0.15 * saturate(len(case.answer.specifics), 4)
    return base + 0.6 * saturate(len(content), 3), f"no blame; considerate sentences: {owned[:2]}"
