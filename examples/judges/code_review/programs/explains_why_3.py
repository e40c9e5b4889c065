"""Beyond its instructions, the comment describes how the code behaves and to what effect."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, saturate, share, stem

BREAK = re.compile(r"[;—]|, (?=which|so |as )| (?=because |since |so that |otherwise |to avoid |to prevent )")
ORDER = re.compile(
    r"\W*(?:(?:please|then|also|and|so|just|maybe|could you|can you|you should|you could|we should|i'd) )*"
    r"(?:add|use|put|pass|drop|open|indent|rename|remove|delete|move|replace|wrap|keep|make|change|extract|return|"
    r"call|set|check|close|consider|try|write|update|switch|split|do|don't|catch|store)\b"
)
EFFECT = Phrases("will", "would", "can", "could", "may", "otherwise", "because", "since", "so", "which", "when", "if",
                 "prevents", "prevent", "avoids", "avoid", "causes", "allows", "lets", "makes", "means", "leaks", "crashes", "fails")
OPINION = frozenset(stem(w) for w in "said say think prefer like want better good bad important matter trust thanks style way".split())


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    clauses = [Text(c.strip()) for s in case.answer.sentences for c in BREAK.split(s.lowered)]
    effects = [c for c in clauses if not ORDER.match(c) and EFFECT.count(c) and c.vagueness < 0.4]
    if not effects:
        return 0.0, "only instructions or bare statements"
    best = max(effects, key=lambda c: len(c.specifics - OPINION))
    content = best.specifics - OPINION - case.prompt.keywords
    weight = share(case.response.core.specifics, {w for c in effects for w in c.specifics})
    return saturate(len(content), 2) * (0.7 + 0.3 * weight), f"explains: {best[:140]!r}"
