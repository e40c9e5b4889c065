"""The response builds a chain: statements that take up what is established and carry it further."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, equations, ramp, saturate

ASKS = Phrases("why", "explain", "justify", "prove", "derive", "show your", "reasoning", "step by step", "step-by-step", "solve", "calculate", "should i")
SPLIT = re.compile(r"\b(?:because|therefore|hence|thus|it follows that|which means|so that)\b|, so\b|^so\b")
PREMISE = re.compile(r"(?:since|because|given that|if) [^,]{8,}, .{8,}")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.is_english or not case.response.is_english:
        return None
    need = 1.0 if ASKS.found(case.prompt) else 0.6 if len(case.prompt.numbers) >= 2 else 0.15
    given = case.prompt.keywords
    built, chain = set(), 0.0
    for sentence in case.answer.sentences:
        carried = (sentence.specifics & built) - given
        chain += 0.5 * ramp(len(carried), 0, 2) * ramp(len(sentence.specifics - built - given), 0, 3)
        built |= sentence.specifics
    arguments = set()
    for sentence in case.response.core.sentences:
        sides = [Text(side) for side in SPLIT.split(sentence.lowered)]
        argued = len(sides) > 1 and not sides[0].is_blank and len(sides[-1].specifics | sides[-1].numbers) >= 2
        if (argued or PREMISE.match(sentence.lowered)) and len(sentence.specifics | sentence.numbers) >= 3 and sentence.lowered not in case.prompt.lowered:
            arguments.add(sentence.specifics)
    sums = {e.text for e in equations(case.response) if e.holds}
    shown = saturate(chain + min(len(arguments), 1 + case.substance / 12) + len(sums), 0.9)
    return 1 - need * (1 - shown), f"need {need}; chain {chain:.1f}, {len(arguments)} arguments, sums {sorted(sums)[:2]}"
