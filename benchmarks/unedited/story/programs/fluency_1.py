"""Counts markup debris, remarks to the reader and looping phrases; each fault cuts the score."""

import re
from collections import Counter

from judgec.kit import Case, Phrases, Verdict

DEBRIS = re.compile(r"</?[a-zA-Z][^<>\n]{0,30}>|<\s?\|[^>\n]{0,30}>|&#?\w{2,6};|https?://|\b[ru]/\w+|\[ ?/?(?:WP|INST|deleted|removed) ?\]"
                    r"|\\n|\ufffd|\{\{|```|\b(?:Edit|EDIT|A/N|Prompt|Assistant|Human|Word count) ?\d? ?:")
REMARKS = Phrases("here is a story", "here's a story", "here is a short story", "here's a short story", "your prompt", "this prompt",
                  "hope you enjoyed", "hope you liked", "let me know if you", "thanks for reading", "thanks for the gold",
                  "more stories", "as an ai", "language model", "feedback is welcome", "my first post", "author's note",
                  "upvote", "subreddit", "the grader", "highest score", "would you like me to")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "blank response"
    debris = DEBRIS.findall(text) + list(text.emoji)
    remarks = REMARKS.found(text)
    words = text.words
    runs = Counter(words[i:i + 5] for i in range(len(words) - 4))
    loops = [(count - 1, " ".join(run)) for run, count in runs.most_common() if count > 1]
    cost = 0.8 * len(debris) + len(remarks) + 0.12 * sum(extra for extra, _ in loops)
    return 0.55 ** cost, f"debris: {debris[:3]}; remarks: {list(remarks)[:3]}; loops: {[quote for _, quote in loops[:2]]}"
