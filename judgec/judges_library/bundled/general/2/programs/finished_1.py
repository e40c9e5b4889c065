"""Does not stop in mid-sentence, in a code block, or just after announcing something."""

import re

from judgec.kit import Case, Verdict, cannot_tell, why_not_english

EMPTY_ITEM = re.compile(r"\n\d{1,2}\.$")


def judge(case: Case) -> Verdict:
    text = case.response
    if why := why_not_english(text):
        return cannot_tell(why)
    if text.is_blank:
        return 0.0, "empty"
    if text.code_blocks and not text.code_blocks[-1].closed:
        return 0.0, "stops inside a code block"
    ending = text[-80:].rstrip()
    if case.gist.is_cut_off or ending.endswith(":") or EMPTY_ITEM.search(ending):
        return 0.0, f"stops at {ending!r}"
    return 1.0
