"""Has no loops, stutters, markup debris or remarks from outside the story."""

import re
from itertools import pairwise

from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, saturate, why_not_english

ASIDES = Phrases(
    "let me know if", "thanks for reading", "upvotes", "first post", "feedback", "word count", "writing prompt",
    "this prompt", "the prompt", "subreddit", "reddit", "hope you enjoy", "hope you enjoyed", "this story", "edit",
)  # fmt: skip
DEBRIS = re.compile(r"</?\|?\w{1,12}\|?>|&\w{2,6};|\[UNK\]|\{\{|\]\]|%%|###|â€|,,")


def judge(case: Case) -> Verdict:
    story = case.response
    if not story.words:
        return 0.0, "empty"
    if why := why_not_english(story):
        return cannot_tell(why)
    stutters = [first for first, second in pairwise(story.words) if first == second and first not in ("had", "that")]
    faults = [*ASIDES.found(story), *dict.fromkeys(DEBRIS.findall(story))]
    score = (1 - saturate(len(faults) + 0.3 * len(stutters), 2)) * ramp(story.repetition, 0.6, 0)
    return score, f"{story.repetition:.0%} repeats; out of place: {[*faults, *stutters][:5]}"
