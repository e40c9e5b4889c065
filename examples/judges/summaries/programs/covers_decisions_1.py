"""The words that set each decision apart from the rest of the notes appear in the summary, not in a paste of the notes."""

from judgec.kit import Case, Phrases, Verdict, share, stem

WORDS = ("decided", "decision", "decisions", "agreed", "approved", "resolved", "voted", "chose",
         "rejected", "adopted", "settled", "opted", "selected", "consensus", "authorized")
DECIDED = Phrases(WORDS, "signed off", "going with", "motion carried", "motion passed")
PLANNED = Phrases("will", "must", "going to", "action", "postponed", "cancelled", "moved")
OPEN = Phrases("no decision", "not decided", "not yet", "no consensus", "summarize", "summarise", "recap")
CUES = frozenset(stem(word) for word in WORDS + ("team", "group", "meeting"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.source.is_english:
        return None
    notes = [s for s in case.source.sentences if s.keywords - CUES and not s.endswith("?") and not OPEN.count(s)]
    decisions = [s for s in notes if DECIDED.count(s)] or [s for s in notes if PLANNED.count(s)]
    if not decisions:
        return None, "the notes record no decision"
    chosen = frozenset(decisions)
    discussion = {k for s in notes if s not in chosen for k in s.keywords}
    # Quoting a decision is fine, but pasting the notes or listing bare keywords earns nothing.
    pasted = share(case.source.core.ngrams(4), case.response.core.ngrams(4)) > 0.7
    summary = case.answer if pasted else case.response.core
    said = {k for s in summary.sentences if s.word_count < 12 or len(s.stems) < 0.9 * s.word_count for k in s.keywords}
    scores = []
    for decision in decisions:
        terms = decision.keywords - CUES
        own = terms - discussion
        earned = len(own & said) + 0.25 * len((terms - own) & said)
        scores.append((earned / (len(own) + 0.25 * len(terms - own)), str(decision)))
    mean = sum(score for score, _ in scores) / len(scores)
    return mean, f"{len(scores)} decisions; least covered: {min(scores)[1][:100]!r}"
