"""The reply names a feeling that fits the one the person expressed, and ascribes it to them or their situation."""

from judgec.kit import Case, Verdict, saturate, stem

FAMILIES = tuple((kind, frozenset(stem(w) for w in words.split())) for kind, words in (
    ("fear", "panic panicking worry worried anxious anxiety scared scary afraid frightening nervous stress stressful overwhelmed alarming"),
    ("anger", "angry anger furious frustrated frustrating frustration annoyed upset upsetting unfair unacceptable infuriating"),
    ("sorrow", "sad cry tears grief grieving loss died painful hard devastating heartbroken heartbreaking disappointed awful hurt lonely"),
    ("weariness", "tired exhausted exhausting draining confused confusing struggle embarrassed"),
    ("joy", "excited exciting thrilled proud delighted relieved relief"),
))
ADDRESS = frozenset("you your you're you've must sounds how that".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    felt = {kind for kind, words in FAMILIES if words & case.prompt.keywords}
    named, credit, details = set(), 0.0, set()
    for sentence in case.answer.sentences:
        if not sentence.vocabulary & ADDRESS:
            continue
        here = {(kind, k) for kind, words in FAMILIES for k in words & sentence.keywords} - named
        credit += min(1.5, sum(1.0 if kind in felt or not felt else 0.6 for kind, _ in sorted(here)))
        named |= here
        if here or "sorry" in sentence.vocabulary:
            details |= sentence.specifics & case.prompt.keywords
    credit += 0.3 * ("sorry" in case.answer.vocabulary)
    score = saturate(credit, 0.6) * (0.5 + 0.5 * saturate(len(details), 1)) * (1 - text.repetition)
    return score, f"they feel: {sorted(felt)}; reply names: {sorted(k for _, k in named)[:5]}; about: {sorted(details)[:4]}"
