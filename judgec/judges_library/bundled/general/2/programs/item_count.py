"""Gives as many items as the prompt asks for."""

import re

from judgec.kit import Case, Verdict, cannot_tell, items_requested, not_applicable, why_not_english

SEPARATOR = re.compile(r"[,;] (?:and |or )?| and ")
MARKER = re.compile(r"^ ?[#* ]{0,6}(?:(\d{1,2})[.)]|[-*+•])\**[ \t]", re.MULTILINE)


def judge(case: Case) -> Verdict:
    text, wanted = case.response, items_requested(case.prompt)
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if not wanted:
        why = why_not_english(case.prompt, "prompt")
        return cannot_tell(why) if why else not_applicable("the prompt asks for no number of items")
    if why := why_not_english(text):
        return cannot_tell(why)
    if text.is_blank:
        return 0.0, "empty"
    markers = MARKER.findall(text.prose)
    counts = [len([number for number in markers if number]) or len(markers)]
    if not markers:
        series = max((len(SEPARATOR.split(sentence)) for sentence in text.sentences), default=0)
        counts = [series, len(text.lines), len(text.sentences)]
    is_met = wanted in counts or ("at least" in case.prompt.lowered and max(counts) > wanted)
    return float(is_met), f"asked for {wanted}, and found {wanted if wanted in counts else counts[0]}"
