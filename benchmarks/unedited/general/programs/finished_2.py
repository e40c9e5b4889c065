"""The last sentence that bears on the task is finished; unrelated text or decoration after it is set aside."""

import re

from judgec.kit import Case, Verdict, ramp

HANGING = re.compile(r"(?:\b(?:the|an?|and|or|but|of|to|your|their|its|because|than|is|are|will|with)|,)$")
JAMMED = re.compile(r"\w,? (?:This|These|There|It|Therefore|However|Moreover),? [a-z]|\b[a-z]+,? (?:[A-Z][a-z]*en|People) (?:are|tend|have)\b")
ITEM = re.compile(r"^\d{1,3}[.)](.*)$", re.M)


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    if any(not block.closed for block in response.code_blocks):
        return 0.0, "a code block is never closed"
    if response.is_json or (response.code_blocks and not response.is_cut_off):
        return 1.0, "the code or data is complete"
    sentences = [s for s in response.core.sentences if s.words and s not in response.headings]
    for index, sentence in enumerate(sentences):
        unclosed = sentence[-1].isalnum() or sentence[-1] == ","
        follows_closed = index > 0 and sentences[index - 1].endswith(".") and sentence.word_count >= 5
        if JAMMED.search(sentence) or (unclosed and (follows_closed or (sentence.word_count >= 4 and HANGING.search(sentence)))):
            return 0.1, f"never finished: {sentence[:70]!r}"
    if response.is_cut_off:
        return 0.1, "stops in mid-sentence"
    if response.bullets and any(not any(c.isalnum() for c in item) for item in ITEM.findall(response.prose)):
        return 0.1, "a numbered item is empty"
    items = response.bullets
    if len(items) >= 2 and items[-2].endswith("."):
        thread = case.prompt.specifics.union(*(item.specifics for item in items[:-1]))
        if not items[-1].specifics & thread:
            # An unrelated last item, out of scale to its neighbour, does not finish the list.
            fit = ramp(items[-1].word_count / max(1, items[-2].word_count), 3.5, 1.7)
            return 0.1 + 0.9 * fit, f"last item: {items[-1][:60]!r}"
    return 1.0, "the answer reaches its end"
