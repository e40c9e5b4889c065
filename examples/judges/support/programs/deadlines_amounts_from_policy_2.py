"""Deadlines and amounts, in digits or in words, are written as the policy writes them."""

import re

from judgec.kit import Case, Text, Verdict

WORDS = (("one", 1), ("two", 2), ("three", 3), ("four", 4), ("five", 5), ("six", 6), ("seven", 7), ("eight", 8),
         ("nine", 9), ("ten", 10), ("twelve", 12), ("fourteen", 14), ("fifteen", 15), ("twenty", 20),
         ("thirty", 30), ("forty", 40), ("fifty", 50), ("sixty", 60), ("ninety", 90))
DIGITS = r"\d[\d,]*(?:\.\d+)?"
NUMBER = "(?:" + DIGITS + "|" + "|".join(word for word, _ in WORDS) + ")"
SUFFIXED = re.compile(rf"\b(?:({NUMBER})(?: ?[-–] ?| to ))?({NUMBER})[ -]?(?:(?:business|working|calendar) )?"
                      r"(minute|hour|day|week|month|year|dollar|pound|euro|percent|%)")
PREFIXED = re.compile(rf"([$£€]) ?({DIGITS})")
UNITS = (("dollar", ("$", 1)), ("pound", ("£", 1)), ("euro", ("€", 1)), ("percent", ("%", 1)),
         ("week", ("hour", 168)), ("day", ("hour", 24)), ("year", ("month", 12)))


def terms(text: Text) -> dict:
    pairs = [(n, unit) for low, high, unit in SUFFIXED.findall(text.lowered) for n in (low, high) if n]
    found = {}
    for number, unit in pairs + [(n, sign) for sign, n in PREFIXED.findall(text.lowered)]:
        value = dict(WORDS).get(number) or float(number.replace(",", ""))
        base, factor = dict(UNITS).get(unit, (unit, 1))
        found[(value * factor, base)] = f"{number} {unit}"
    return found


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.context.is_blank or not case.response.is_english:
        return None
    policy = terms(case.context)
    wrong = sorted(label for key, label in terms(case.response.plain).items() if key not in policy)
    return 0.4 ** len(wrong), f"terms not in the policy: {wrong[:5]}"
