"""Gives reasons, examples or working, each with some content behind it."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, saturate, why_not_english

CUES = Phrases(
    "because", "since", "so", "therefore", "thus", "means", "due to", "such as", "for example", "for instance",
    "including", "gives", "whereas",
)  # fmt: skip
SUPPORT = re.compile(
    r" (?:because|since|so|therefore|thus|means|due to|such as|for example|for instance|including|gives|whereas),? "
    r"([^.,;!?\n]{8,80})"
)


def judge(case: Case) -> Verdict:
    answer = case.answer
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    clauses = SUPPORT.findall(answer.lowered)[:4] if CUES.count(answer) else ()
    steps = sum(len(Text(clause).specifics) >= 2 for clause in clauses) + min(answer.count(" = "), 2)
    return 0.3 + 0.7 * saturate(steps, 1.5), f"{steps} reasons, examples or steps"
