"""Even the least calibrated statements carry at most one qualifier and make no sweeping promise."""

import re

from judgec.kit import Case, Phrases, Verdict, ramp

HEDGES = Phrases("may", "might", "could", "perhaps", "maybe", "possibly", "possible", "arguably", "somewhat", "seems",
                 "probably", "potentially", "i think", "i guess", "i believe", "in some cases", "sort of", "conceivably")
DISOWNS = Phrases("could be wrong", "may be wrong", "might be wrong", "not sure", "not really sure", "hard to say", "who knows", "can really say")
STRONG = Phrases("definitely", "absolutely", "guaranteed", "undoubtedly", "unquestionably", "without exception",
                 "without a doubt", "cannot possibly", "never fails", "impossible to fail", "foolproof", "zero risk")
UNIVERSAL = Phrases("always", "never", "all", "everyone", "every time", "completely", "totally", "certainly")
SOFTENED = re.compile(r"(?:\bnot|n't|\bnothing is|\balmost|\bnever) (?:be )?(?:always|all|guaranteed|absolutely|completely|everyone)\b")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    marks = []
    for sentence in dict.fromkeys(case.response.core.sentences):
        if sentence.endswith("?"):
            continue
        doubt = ramp(HEDGES.count(sentence) + 1.5 * DISOWNS.count(sentence), 0.9, 3.5)
        bluster = 0.0 if SOFTENED.search(sentence.lowered) else ramp(STRONG.count(sentence) + 0.3 * UNIVERSAL.count(sentence), 0.25, 1.6)
        marks.append((max(doubt, bluster), str(sentence)))
    # The three worst statements decide, so neutral sentences cannot dilute them.
    worst = sorted(marks, reverse=True)[:3]
    if not worst or not worst[0][0]:
        return 1.0, "no statement is overstated or over-qualified"
    score = 1.0
    for (mark, _), weight in zip(worst, (0.8, 0.6, 0.4)):
        score *= 1 - weight * mark
    return score, f"least calibrated: {worst[0][1][:80]!r}"
