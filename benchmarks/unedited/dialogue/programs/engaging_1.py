"""The reply brings concrete new material and asks a real question of its own; echoed turns earn nothing."""

from judgec.kit import Case, Verdict, saturate, stem

BLAND = frozenset(stem(w) for w in """oh okay ok yeah yes well nice good great fine glad hear see guess thing things people say
know think really sure cool anything something lot like right sounds""".split())
OPEN = frozenset(("what", "what's", "how", "why", "where", "which", "who", "when"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    talk = f" {' '.join(case.prompt.words)} "
    own = [s for s in case.answer.sentences if s.words and f" {' '.join(s.words)} " not in talk]
    anchors = (case.prompt.specifics | case.context.specifics) - BLAND
    fresh = set()
    for position, sentence in enumerate(own[:4]):
        terms = sentence.specifics - BLAND
        # After the opening, only sentences tied to the talk or asking something count.
        if sentence.vagueness < 0.4 and (position == 0 or terms & (anchors | fresh) or sentence.endswith("?")):
            fresh.update(terms - case.prompt.keywords)
    hooks = [(0.65 if OPEN & q.vocabulary else 0.5) * (0.5 + 0.5 * bool(q.specifics - BLAND))
             + 0.35 * saturate(len(q.specifics - BLAND), 1) for q in own if q.endswith("?")]
    hook = max(hooks, default=0.0)
    return 0.55 * saturate(len(fresh), 3.5) + 0.45 * hook, f"new material: {sorted(fresh)[:6]}; question strength {hook:.2f}"
