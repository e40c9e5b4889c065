"""Gives as many items as the prompt asks for."""

import re

from judgec.kit import Case, Verdict, items_requested

SEPARATOR = re.compile(r"[,;] (?:and |or )?| and ")
MARKER = re.compile(r"^ ?[#* ]{0,6}(?:(\d{1,2})[.)]|[-*+•])\**[ \t]", re.MULTILINE)


def judge(case: Case) -> Verdict:
    text, wanted = case.response, items_requested(case.prompt)
    if not wanted or not text.is_english:
        return None
    if text.is_blank:
        return 0.0, "empty"
    markers = MARKER.findall(text.prose)
    counts = [len([number for number in markers if number]) or len(markers)]
    if not markers:
        series = max((len(SEPARATOR.split(sentence)) for sentence in text.sentences), default=0)
        counts = [series, len(text.lines), len(text.sentences)]
    is_met = wanted in counts or ("at least" in case.prompt.lowered and max(counts) > wanted)
    return float(is_met), f"asked for {wanted}, and found {wanted if wanted in counts else counts[0]}"
