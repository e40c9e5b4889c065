"""Each clause is negated only if the source clause closest to it is, and reverses no direction."""

import re

from judgec.kit import (
    Case,
    Phrases,
    Text,
    Verdict,
    cannot_tell,
    closest_sentence,
    is_negated,
    ramp,
    share,
    why_not_english,
)

BREAK = re.compile(r";|, (?:and|so) |,? (?:but|although|while) ")
PARTICLE = re.compile(r"^(?:Yes|No)[,.!]\s*")
NONE = Phrases("no", "nobody", "none", "nothing", "neither", "cannot")
UP = Phrases("increase", "increased", "increases", "rose", "rise", "rises", "grew", "higher", "improved", "gained")
DOWN = Phrases(
    "decrease", "decreased", "decreases", "fell", "fall", "falls", "shrank", "lower", "declined", "dropped", "reduced",
)  # fmt: skip


def denies(clause):
    return is_negated(clause) or NONE.count(clause) > 0


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.context
    if not case.response.words:
        return 0.0, "empty response"
    if not source.strip():
        return cannot_tell("the row has no context")
    if why := why_not_english(text):
        return cannot_tell(why)
    clashes = []
    for claim in (
        Text(part) for s in text.sentences if not s.endswith("?") for part in BREAK.split(PARTICLE.sub("", s))
    ):
        sentence = closest_sentence(claim, source)
        if sentence is None:
            continue
        match = max(
            (Text(part) for part in BREAK.split(sentence)), key=lambda part: len(part.keywords & claim.keywords)
        )
        turned = (UP.count(claim) - DOWN.count(claim)) * (UP.count(match) - DOWN.count(match)) < 0
        if (denies(claim) != denies(match)) != turned:
            clashes.append((ramp(share(claim.keywords, match.keywords), 0.15, 0.7), claim))
    worst, quote = max(clashes, default=(0.0, ""))
    return 1 - 0.9 * worst, f"contradicts the source: {quote[:120]!r}" if worst else "no contradiction found"
