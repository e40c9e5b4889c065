"""Each decision is restated in one sentence, with its figures and not reversed; a paste of the notes does not count."""

from judgec.kit import Case, Phrases, Verdict, closest_sentence, is_negated, ramp, share, stem

WORDS = ("decided", "decision", "decisions", "agreed", "approved", "resolved", "voted", "chose",
         "rejected", "adopted", "settled", "opted", "selected", "authorized")
DECIDED = Phrases(WORDS, "signed off", "going with", "motion carried", "motion passed")
PLANNED = Phrases("will", "must", "going to", "action", "postponed", "cancelled", "moved")
SKIP = Phrases("no decision", "not decided", "summarize", "summarise", "recap")
UNSETTLED = Phrases("might", "whether", "considered", "considering", "undecided", "debated", "possibly")
AGAINST = Phrases("rejected", "declined", "against", "drop", "dropped", "cancel", "cancelled", "canceled")
CUES = frozenset(stem(word) for word in WORDS)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    notes = [s for s in case.source.sentences if s.keywords - CUES and not s.endswith("?") and not SKIP.count(s)]
    decisions = ([s for s in notes if DECIDED.count(s)] or [s for s in notes if PLANNED.count(s)])[:30]
    if not decisions or not case.source.is_english:
        return None, "no decision found in the notes"
    pasted = share(case.source.core.ngrams(4), case.response.core.ngrams(4)) > 0.7
    summary = case.answer if pasted else case.response.core
    scores = []
    for decision in decisions:
        match = closest_sentence(decision, summary)
        score = 0.0
        if match:
            score = ramp(share(decision.keywords - CUES, match.keywords), 0.15, 1.0)
            if decision.numbers:
                score *= 0.5 + 0.5 * share(decision.numbers, match.numbers)
            flipped = is_negated(match) != is_negated(decision) and not AGAINST.count(decision) + AGAINST.count(match)
            heap = match.word_count >= 12 and len(match.stems) >= 0.9 * match.word_count
            if flipped or heap or (UNSETTLED.count(match) and not UNSETTLED.count(decision)):
                score *= 0.5
        scores.append((score, str(decision)))
    return sum(score for score, _ in scores) / len(scores), f"least well restated: {min(scores)[1][:100]!r}"
