"""The story moves through a series of different events, and its last event is finished and near the end."""

from judgec.kit import Case, Verdict, saturate

PAST = frozenset((
    "ran went came took gave found saw met left fell broke built began caught dug drew flew fought got grew "
    "heard held hid lost made paid rode rose said sang sat sent shook stole stood struck swam told threw "
    "woke won wrote burst became brought chose knew led"
).split())
STATIC = frozenset("is are was were be been being has have had liked loved seemed".split())
PRESENT = frozenset("is are can may should depends".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    events, beats, finished, tail = set(), 0.0, False, 0
    # Paragraph by paragraph, so that later text cannot close a sentence that was left hanging.
    for sentence in (s for paragraph in text.paragraphs for s in paragraph.sentences):
        words = sentence.words
        verbs = {
            w for before, w in zip(words, words[1:])
            if (w in PAST or (len(w) > 4 and w.endswith("ed") and not w.endswith("eed"))) and w not in STATIC
            and before not in STATIC and before not in ("a", "an", "the")
        }
        commentary = sentence.vocabulary & PRESENT and not any(q in sentence for q in '"“”')
        if not verbs or commentary:
            tail += len(words)
            continue
        finished, tail = sentence.strip().rstrip("\"'”’)*_").endswith((".", "!", "?", "…")), 0
        if verbs - events and len(sentence.specifics & case.answer.specifics) >= 2:
            beats += 1 + 0.4 * min(len(verbs - events) - 1, 2)
            events |= verbs
    ending = (1.0 if finished and not text.is_cut_off else 0.2) * (1 - saturate(max(0, tail - 12), 30))
    score = saturate(beats, 2.5) * ending * (1 - text.repetition)
    return score, f"events: {sorted(events)[:8]}; last one finished: {finished}; {tail} words after it"
