"""Each deadline or sum, in digits or in words, is written somewhere in the policy."""

import re

from judgec.kit import Case, Text, Verdict, saturate

NUMBER = (r"\d[\d,]*(?:\.\d+)?|(?:twenty|thirty|forty|fifty|sixty|ninety)(?:-(?:one|two|four|five|eight))?"
          r"|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fourteen|fifteen")
AFTER = re.compile(rf"\b({NUMBER})[ -]?(?:(?:business|working|calendar) )?(minute|hour|day|week|month|year|dollar|pound|euro|percent|%)")
BEFORE = re.compile(r"([$£€]) ?(\d[\d,]*(?:\.\d+)?)")
UNITS = (("$", "dollar"), ("£", "pound"), ("€", "euro"), ("%", "percent"))


def terms(text: Text) -> set:
    pairs = AFTER.findall(text.lowered) + [(n, unit) for unit, n in BEFORE.findall(text)]
    found = {(value, dict(UNITS).get(unit, unit)) for n, unit in pairs for value in Text(n).numbers}
    return {(value * 7, "day") if unit == "week" else (value, unit) for value, unit in found}


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.context or not case.response.is_english:
        return None
    policy = terms(case.context)
    extra = terms(case.response.plain) - policy
    invented = extra - terms(case.prompt)
    backed = terms(case.answer) & policy
    grounding = saturate(len(case.answer.specifics & case.context.keywords), 3)
    credit = 0.45 + 0.4 * saturate(len(backed), 0.4) + 0.15 * grounding
    score = credit * 0.3 ** len(invented) * 0.85 ** len(extra - invented)
    return score, f"in the policy: {sorted(backed)[:4]}; not in it: {sorted(extra)[:4]}"
