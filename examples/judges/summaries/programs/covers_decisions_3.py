"""Word pairs from the notes' outcomes, weighted by firmness, stay together in the summary; pasted notes do not count."""

from judgec.kit import Case, Phrases, Verdict, share, stem

WORDS = ("decided", "decision", "decisions", "agreed", "approved", "resolved", "voted", "chose",
         "rejected", "adopted", "settled", "opted", "consensus")
FIRM = Phrases(WORDS, "signed off", "going with", "motion carried", "motion passed")
PLANNED = Phrases("will", "must", "shall", "going to", "action", "postponed", "cancelled", "moves", "assigned")
TALK = Phrases("said", "reported", "showed", "explained", "described", "discussed", "reviewed", "asked",
               "presented", "complained", "compared", "suggested", "proposed", "noted", "mentioned")
SKIP = Phrases("summarize", "summarise", "summary", "recap", "no decision", "not decided")
CUES = frozenset(stem(word) for word in WORDS)


def pairs(sentence, reach):
    stems = [s for s in sentence.stems if s not in CUES]
    return {(min(a, b), max(a, b)) for i, a in enumerate(stems) for b in stems[i + 1:i + 1 + reach] if a != b}


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    pasted = share(case.source.core.ngrams(4), case.response.core.ngrams(4)) > 0.7
    summary = case.answer if pasted else case.response.core
    stated = [s for s in summary.sentences if s.word_count < 12 or len(s.stems) < 0.9 * s.word_count]
    said = {pair for s in stated for pair in pairs(s, 5)}
    rows = []
    for note in case.source.sentences:
        wanted = pairs(note, 2)
        if not wanted or note.endswith(("?", ":")) or SKIP.count(note):
            continue
        weight = 1.0 if FIRM.count(note) else 0.0 if TALK.count(note) else 0.3 if PLANNED.count(note) else 0.02
        if weight:
            rows.append((weight, share(wanted, said) ** 0.7, str(note)))
    if not rows or not case.source.is_english:
        return None, "no outcome found in the notes"
    gap = max(rows, key=lambda row: row[0] * (1 - row[1]))
    return sum(w * c for w, c, _ in rows) / sum(w for w, _, _ in rows), f"{gap[1]:.0%} kept of {gap[2][:100]!r}"
