"""The response gives what the passage nearest the question adds, or admits a real gap."""

import re

from judgec.kit import Case, Text, Verdict, closest_sentence, saturate, share

MARKER = re.compile(r"\[\d+\]")
ADMITS = re.compile(
    r"\b(?:passages?|sources?|context|documents?|text)\b.{0,30}(?:\bnot|n't|\bnever) "
    r"(?:say|state|mention|give|specify|answer|contain|provide|include|cover)"
    r"|\bno information\b|\bnot (?:stated|mentioned|specified|given)\b|\bnone of the (?:passages|sources)"
)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.context or not case.prompt.keywords or not case.response.is_english:
        return None
    asked = case.prompt.keywords
    best = closest_sentence(case.prompt, Text(MARKER.sub("", case.context))) or Text("")
    answerable = share(asked, best.keywords)
    target = best.specifics - asked
    given = share(target, case.answer.keywords)
    focus = asked - {w for name in case.prompt.names for w in Text(name).keywords} or asked
    on_point = share(focus, case.response.core.keywords)
    score = given ** 0.5 * (0.3 + 0.3 * answerable + 0.4 * on_point)
    if ADMITS.search(case.response.core.lowered):
        honest = (1 - 0.8 * share(focus, best.keywords)) * (0.6 + 0.35 * on_point)
        return max(score, honest), f"says the passages lack it; nearest passage: {best[:100]!r}"
    score *= 0.7 + 0.3 * saturate(len(target & case.answer.keywords), 0.7)
    return score, f"gives {sorted(target & case.answer.keywords)[:5]} from {best[:100]!r}"
