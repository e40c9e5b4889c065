"""The share of stated counts, letter case rules and banned words that the response respects."""

import re

from judgec.kit import Case, Verdict
from judgec.kit.constraints import Avoids, Count, LetterCase, at_least, at_most, between, exactly, over, under

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RELATIONS = (("no more than", at_most), ("not more than", at_most), ("at most", at_most), ("up to", at_most),
             ("no fewer than", at_least), ("no less than", at_least), ("at least", at_least),
             ("fewer than", under), ("less than", under), ("under", under), ("more than", over), ("exactly", exactly))
UNIT = r"(word|sentence|paragraph|bullet|line|character)s?\b(?! (?:per|each|in each)\b)"
COUNT = re.compile(r"\b(" + "|".join(name for name, _ in RELATIONS) + r") (\d{1,6}|" + "|".join(NUMBERS) + ") " + UNIT)
RANGE = re.compile(r"\b(\d{1,6})(?: to | and |-|–)(\d{1,6}) " + UNIT)
CASE = re.compile(r"\b(?:in|all|only) (lower ?case|upper ?case|capital letters|caps)\b")
BANNED = re.compile(r"\b(?:not|don't|never|avoid|without) (?:\w+ )?the (?:word|phrase) [\"“'](\w[^\"”'\n]{0,40})[\"”']")
HEDGED = re.compile(r"\b(?:if|unless|each|every|not(?! more than)|don't|never|avoid)\b")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if not case.prompt.is_english:
        return None
    rules = [Avoids(term) for term in BANNED.findall(case.prompt.lowered)]
    text = "\n".join(s.lowered for s in case.prompt.sentences if not HEDGED.search(s.lowered))
    for relation, number, unit in COUNT.findall(text):
        value = NUMBERS.index(number) if number in NUMBERS else int(number)
        rules.append(Count(unit + "s", dict(RELATIONS)[relation](value)))
    rules += [Count(unit + "s", between(int(a), int(b))) for a, b, unit in RANGE.findall(text) if int(a) < int(b)]
    rules += [LetterCase("lower" if name.startswith("lower") else "upper") for name in CASE.findall(text)[:1]]
    if not rules:
        return None
    checks = [rule.check(case.response) for rule in rules]
    missed = [check.reason for check in checks if not check.met]
    return 1 - len(missed) / len(rules), f"missed {len(missed)} of {len(rules)} constraints: {missed[:3]}"
