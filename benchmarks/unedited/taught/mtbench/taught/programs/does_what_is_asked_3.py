"""The response makes an attempt at the task and stays on its subject, without refusing, stalling or drifting."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, why_not_english

DODGE = re.compile(
    r"\bi(?:'m| am)? (?:cannot|can't|won't|unable to|not able to) (?:be able to )?(?:help(?! but)|assist|answer|provide|write|do)"
    r"|\b(?:please|could you|can you) (?:provide|clarify|give me) (?:me )?(?:with )?(?:more|the|what)"
    r"|\bi (?:don't|do not) (?:know|understand)\b|\byou (?:want|are asking|asked) me to\b"
)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank:
        return cannot_tell("the row has no prompt")
    foreign = why_not_english(case.response)
    if foreign:
        return cannot_tell(foreign)
    code = [Text(block.code.replace("_", " ")) for block in case.response.code_blocks]
    thread, linked, loose = set(case.prompt.specifics), set(), set()
    for passage in list(case.answer.sentences) + code:
        if passage.specifics & case.prompt.specifics or len(passage.specifics & thread) >= 2 or passage.numbers & case.prompt.numbers:
            linked |= passage.specifics
            thread |= passage.specifics
        else:
            loose |= passage.specifics
    focus = len(linked) / max(1, len(linked | loose))
    score = (0.1 + 0.9 * ramp(focus, 0, 0.7)) * saturate(len(linked - case.prompt.keywords) + 1, 4)
    if case.response.word_count <= 10 and case.prompt.word_count > 2 * case.response.word_count:
        score = max(score, 0.55)
    dodge = DODGE.search(case.response.lowered[:250])
    if dodge:
        return score * 0.35, f"dodges the task: {dodge.group()!r}"
    return score, f"{focus:.0%} of the content is tied to the prompt"
