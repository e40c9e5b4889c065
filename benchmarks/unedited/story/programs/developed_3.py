"""The situation changes through action, and a complete ending returns to what the story set up."""

from judgec.kit import Case, Verdict, saturate, share

STATIVE = frozenset("is are was were has likes like thinks seems".split())
ACTED = frozenset("went came took gave found saw ran fell made left said told began built won rose got became".split())
PEOPLE = frozenset("he she they i we her his their".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.specifics]
    if len(sentences) < 2:
        return 0.0, "too short to develop"
    seen, progress, steps = set(sentences[0].specifics), 0.0, 0.0
    for sentence in sentences[1:]:
        acts = any(w in ACTED or (len(w) > 4 and w.endswith("ed")) for w in sentence.words)
        motion = (0.5 if sentence.vocabulary & STATIVE else 1.0) * (1.0 if acts else 0.3)
        progress += motion * saturate(len(sentence.specifics - seen), 1.5)
        steps += motion
        seen |= sentence.specifics
    size = max(1, len(sentences) // 4)
    setup = {k for s in sentences[:size] for k in s.specifics} | case.prompt.specifics
    closing = {k for s in sentences[-size:] for k in s.specifics}
    callback = sorted(closing & setup)
    changed = 1 - share(closing, setup)
    closure = 0.5 + 0.2 * changed + 0.3 * saturate(len(callback) + 0.5 * bool(sentences[-1].vocabulary & PEOPLE), 0.7)
    if text.is_cut_off or not text.core.strip().rstrip("\"'”’)").endswith((".", "!", "?")):
        closure = 0.15
    score = saturate(progress, 1.2) * (0.5 + 0.5 * steps / (len(sentences) - 1)) * closure * (1 - text.repetition)
    return score, f"progress {progress:.1f}; returns to {callback[:4]}; ends {sentences[-1][-60:]!r}"
