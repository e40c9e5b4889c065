"""Nothing breaks off anywhere (a sentence, list item or code block), even if other text is tacked on afterwards."""

import re

from judgec.kit import Case, Text, Verdict

EMPTY_ITEM = re.compile(r"^\d{1,3}[.)][^\w\n]*$", re.M)
DANGLING = re.compile(r"\b(?:the|an?|and|or|but|of|to|with|your|their|its|because|than|is|are|will)$")
SPLICE = re.compile(r"\w,? (?:This|These|There|It|Therefore|However|Moreover),? [a-z]|\b[a-z]+,? (?:[A-Z][a-z]*en|People) (?:are|tend|have)\b")


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    if any(not block.closed for block in response.code_blocks):
        return 0.0, "stops inside a code block"
    if response.is_json:
        return 1.0, "complete JSON"
    items = response.bullets
    if items and EMPTY_ITEM.search(response.prose):
        return 0.1, "a numbered item is empty"
    if len(items) >= 2:
        # A last item unlike the others in both size and subject is filling a gap, not finishing the list.
        earlier = Text(" ".join(items[:-1]))
        related = items[-1].specifics & (earlier.specifics | case.prompt.specifics)
        if not related and items[-1].word_count >= 2 * items[-2].word_count + 2 and items[-2].endswith("."):
            return 0.15, f"the list gives way to something else: {items[-1][:50]!r}"
    lines = [line for line in response.core.lines if line.words and line not in response.headings]
    for index, line in enumerate(lines):
        after_closed = len(line.sentences) > 1 or (index > 0 and lines[index - 1].endswith(".") and line.word_count >= 6)
        open_end = line[-1].isalnum() or line[-1] == ","
        if not response.code_blocks and line.word_count >= 4 and open_end and (after_closed or DANGLING.search(line)):
            return 0.1, f"breaks off at {line[-50:]!r}"
    splice = SPLICE.search(response.core)
    if splice or response.is_cut_off or response.lines[-1].endswith((":", ",")):
        return 0.1, f"a sentence is left unfinished: {splice.group(0) if splice else response.lines[-1][-50:]!r}"
    return 1.0, "nothing breaks off"
