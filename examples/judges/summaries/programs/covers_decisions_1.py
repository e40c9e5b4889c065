"""Each decision in the notes has its content in the summary; pasting the notes back earns nothing."""

from judgec.kit import Case, Phrases, Text, Verdict, ramp, share, stem

WORDS = ("decided", "decision", "decisions", "agreed", "approved", "voted", "chose", "chosen", "resolved",
         "rejected", "selected", "adopted", "settled", "opted", "confirmed", "consensus", "postponed", "cancelled")
DECIDED = Phrases(WORDS, "signed off", "go with", "go ahead")
OPEN = Phrases("no decision", "not decided", "not yet", "to be decided", "not agreed")
PLANNED = Phrases("will", "we'll", "going to", "must", "action")
CUES = frozenset(stem(w) for w in WORDS)


def own_sentences(case: Case) -> list:
    """Quoting a decision is fine, but a wholesale copy of the notes is left out."""
    notes = {s.words for s in case.prompt.core.sentences}
    sentences = Text(case.response.replace(case.prompt.strip(), "\n")).core.sentences
    pasted = share(notes, {s.words for s in sentences}) > 0.75
    return [s for s in sentences if not (pasted and s.words in notes)]


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.prompt.word_count or not case.response.is_english:
        return None
    notes = [s for s in case.prompt.plain.sentences if s.specifics - CUES]
    decisions = [s for s in notes if DECIDED.count(s) and not OPEN.count(s)] or [s for s in notes if PLANNED.count(s)]
    decisions = decisions or notes
    if not decisions:
        return None
    said = {w for s in own_sentences(case) if len(s.stems) < max(6, 0.9 * s.word_count) for w in s.keywords}
    rated = [(ramp(share(d.specifics - CUES, said), 0.15, 1.0), str(d)) for d in decisions]
    return sum(score for score, text in rated) / len(rated), f"least covered decision: {min(rated)[1][:120]!r}"
