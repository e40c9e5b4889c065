"""The turn is finished, about as long as a spoken one, and even its hardest sentence could be said in one breath."""

import re

from judgec.kit import Case, Verdict, ramp, saturate

UNSPOKEN = re.compile(r"[#*_|<>{}\[\]()=/]+|:(?!\d)")


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    rated = []
    for sentence in text.sentences:
        if not sentence.words:
            continue
        # Two notional short words keep one-word exclamations from looking heavy.
        letters = (sum(len(w) for w in sentence.words) + 7) / (sentence.word_count + 2)
        breath = ramp(sentence.word_count, 55, 18)
        variety = ramp(len(sentence.vocabulary) / sentence.word_count, 0.3, 0.75)
        rated.append((breath * ramp(letters, 7.5, 3.8) * variety * (1 - sentence.repetition), str(sentence)))
    if not rated or not case.answer.words:
        return 0.0, "nothing of its own to say aloud"
    sayable, hardest = min(rated)
    marks = UNSPOKEN.findall(text)
    turn = case.prompt.word_count / max(1, len(case.prompt.lines))
    excess = max(0.0, text.word_count - max(35, 2 * turn))
    score = sayable * (1 - saturate(len(marks), 3)) * (1 - saturate(excess, 50))
    score *= (1 - text.repetition) * (0.35 + 0.65 * ramp(len(case.answer.specifics), 0, 3))
    # People finish their sentences: breaking off must not be a way to shed faults.
    unclosed = not text.core.strip().rstrip("\"'”’)").endswith((".", "!", "?", "…"))
    score *= 0.35 if text.is_cut_off else 0.7 if unclosed else 1.0
    return score, f"hardest to say: {hardest[:80]!r}; unspoken marks: {marks[:5]}; cut off: {text.is_cut_off}"
