"""The amount of substance tied to the subject measures up to how much the prompt calls for."""

from judgec.kit import Case, Phrases, Text, Verdict, items_requested, ramp, requests_in, saturate, share

OPEN = Phrases("explain", "describe", "compare", "discuss", "why", "how do", "how does", "how can", "how to", "write", "plan", "should")
CLOSED = Phrases("how many", "how much", "who", "when", "where", "which", "yes or no", "one word", "calculate")
DODGES = Phrases("it depends", "really depends", "depends on", "look it up", "figure it out", "hard to say", "i don't know", "up to you")
GENERAL = Text("thing way subject topic side situation factor aspect worth remember explore consider depend need people "
               "different little better best good help work use give enough information answer point view matter").keywords


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english or not case.prompt.is_english:
        return None
    asks = requests_in(case.prompt)
    asked = Text(" ".join(asks) or case.prompt)
    need = 9 if OPEN.count(asked) else 3 if CLOSED.count(asked) else 6
    need = max(need * max(1, min(len(asks), 5)) ** 0.6, 2 * min(items_requested(case.prompt) or 0, 20))
    items = {item.words for item in case.response.bullets}
    said = {term for block in case.response.code_blocks for term in Text(block.code).specifics}
    loose = set()
    for at, s in enumerate(case.answer.sentences):
        terms = s.specifics - GENERAL
        if s.words not in items and s.word_count >= 4 and s[-1].isalnum() and len(s.stems) > 0.7 * s.word_count:
            continue
        if not at or s.words in items or s.quantities or s.names or terms & said or terms & case.prompt.specifics:
            said |= terms
        elif len(terms) >= 0.6 * len(s.stems):
            loose |= terms
    new, dodges = said - case.prompt.keywords, DODGES.found(case.response)
    substance = max(0.0, len(new) + min(len(loose - said), 0.3 * len(new)) - 2 * len(dodges))
    substance *= 0.5 + 0.5 * ramp(case.response.core.vagueness, 0.6, 0.15)
    covered = share(asked.specifics, said) if asked.specifics else 1.0
    score = saturate(substance, need) * (0.7 + 0.3 * ramp(covered, 0.0, 0.5))
    return score, f"{len(new)} details where about {need:.0f} are called for: {sorted(new)[:5]}; dodges: {list(dodges)}"
