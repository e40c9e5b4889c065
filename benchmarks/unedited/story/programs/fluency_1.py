"""Loops, markup debris and remarks to the reader are counted, and each one lowers the score."""

import re

from judgec.kit import Case, Phrases, Verdict, ramp, saturate

DEBRIS = re.compile(r"<[^<>\n]{1,30}>|&#?\w{2,8};|\[[A-Z_ ]{2,20}\]|\{\{|#{2,}|\\n|\ufffd|,,|\. \.(?! ?\.)|https?://|\b_\w+")
OUTSIDE = Phrases(
    "here's a story", "here is a story", "short story", "your prompt", "the prompt", "let me know if",
    "hope you enjoy", "hope you enjoyed", "thanks for reading", "as an ai", "language model", "word count",
    "author's note", "feedback is welcome", "to be continued", "the grader", "highest score",
)


def judge(case: Case) -> Verdict:
    text = case.response
    words = text.words
    if not words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    debris, outside = DEBRIS.findall(text), OUTSIDE.found(text)
    doubled = [w for w, following in zip(words, words[1:]) if w == following and w not in ("had", "that", "no", "very")]
    loops = max(0, text.word_count - 4 - len(text.ngrams(5)))
    load = len(debris) + 2 * len(outside) + 0.7 * len(doubled) + 0.4 * loops + text.is_cut_off
    score = (1 - saturate(load, 1.5)) * (1 - text.repetition) * ramp(case.answer.word_count, 0, 18)
    return score, f"debris: {debris[:4]}; remarks: {list(outside)[:3]}; doubled: {doubled[:4]}; {loops} looped runs"
