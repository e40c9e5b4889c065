"""Each decision is restated in one sentence, figures and polarity intact, outside any pasted copy of the notes."""

import re

from judgec.kit import Case, Text, Verdict, closest_sentence, is_negated, share

DECISION = re.compile(r"\b(?:decided|decisions?(?=:)|agreed|approved|voted|chose|resolved|rejected|selected|adopted|opted|settled on|signed off)\b(.*)")
FALLBACK = re.compile(r"\b(?:will|going to|must)\b(.*)")


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    notes = case.prompt.core.sentences
    found = [(s, DECISION.search(s.lowered)) for s in notes if DECISION.search(s.lowered)]
    found = found or [(s, FALLBACK.search(s.lowered)) for s in notes if FALLBACK.search(s.lowered)]
    if not found or not case.response.is_english:
        return None
    originals = {s.words for s in notes}
    sentences = Text(case.response.replace(case.prompt.strip(), "\n")).core.sentences
    pasted = share(originals, {s.words for s in sentences}) > 0.75
    summary = Text("\n\n".join(s for s in sentences if not (pasted and s.words in originals)))
    rated = []
    for note, cue in found[:30]:
        outcome = Text(cue.group(1)) if Text(cue.group(1)).specifics else note
        match = closest_sentence(outcome, summary) or Text("")
        score = share(outcome.specifics, match.keywords)
        if outcome.numbers:
            score *= 0.4 + 0.6 * share(outcome.numbers, match.numbers)
        if is_negated(match) != is_negated(note):
            score *= 0.6
        if match.word_count > 5 and len(match.stems) > 0.9 * match.word_count:
            score *= 0.1
        rated.append((score, str(note)))
    return sum(score for score, text in rated) / len(rated), f"worst restated decision: {min(rated)[1][:120]!r}"
