"""Sounds spoken: no markup, stray tokens, stutters, written formality or strings of labels."""

import re

from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, saturate, why_not_english

WRITTEN = Phrases(
    "furthermore", "moreover", "aforementioned", "as an ai", "language model", "hereby", "it is acknowledged",
)  # fmt: skip
DEBRIS = re.compile(r"^#|^[-*] |\*\*|[<{][^<>{}\n]{1,20}[>}]|_UNK|\w: |\(\d{4}", re.MULTILINE)
DANGLING = re.compile(r"\b(?:the|a|of) (?:the|of|in|is|was)\b|\b(?:of|the) ?\.")


def judge(case: Case) -> Verdict:
    turn = case.response
    if not turn.words:
        return 0.0, "empty"
    if why := why_not_english(turn):
        return cannot_tell(why)
    faults = [*WRITTEN.found(turn), *DEBRIS.findall(turn), *DANGLING.findall(turn.lowered)]
    pairs = turn.word_count - 1
    fresh = len(turn.ngrams(2)) / pairs if pairs else 1.0
    variety = len(turn.vocabulary) / turn.word_count
    score = (1 - saturate(len(faults), 1)) * ramp(fresh, 0.5, 1) * (0.5 + 0.5 * ramp(variety, 0.5, 0.95))
    return score, f"unlike speech: {faults[:4]}; {1 - fresh:.0%} of word pairs repeat"
