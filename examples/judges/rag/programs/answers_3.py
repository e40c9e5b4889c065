"""The response deals early with the point asked about, not merely with the thing named."""

import re

from judgec.kit import Case, Text, Verdict, closest_sentence, saturate, share

DECLINES = re.compile(
    r"(?:\bnot|n't|\bcannot) (?:be )?(?:say|state|mention|specif|provide|contain|answer|determine|find|give)"
    r"|\bno (?:information|mention)\b"
)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    asked = case.prompt.keywords
    if not asked or not case.response.is_english:
        return None
    named = {w for name in case.prompt.names for w in Text(name).keywords}
    point = {w for w in asked - named if w.isalpha()} or asked
    source = case.context.core
    nearest = closest_sentence(case.prompt, source) or Text("")
    rated = []
    for place, sentence in enumerate(case.response.core.sentences[:15]):
        direct = share(point, sentence.keywords)
        if DECLINES.search(sentence.lowered):
            score = (0.6 + 0.4 * direct) * (1 - 0.75 * share(point, source.keywords))
        else:
            new = (sentence.specifics & case.answer.specifics) - asked
            relevant = share(nearest.specifics - asked, new)
            score = (0.5 * direct + 0.35 * relevant + 0.15 * share(asked, sentence.keywords)) * saturate(len(new), 0.3)
        rated.append((score * 0.9 ** place, str(sentence)))
    score, quote = max(rated, default=(0.0, ""))
    return score, f"asked about {sorted(point)[:5]}; most direct sentence: {quote[:120]!r}"
