"""Figures, dates and references are possible, and are not dummies or statistics from nowhere."""

import re

from judgec.kit import Case, Phrases, Verdict, saturate

PORTION = re.compile(r"(?<![\d.,])(\d+(?:\.\d+)?) ?(?:%|percent) (?:of (?:all \w+|people|adults|users|workers|students|patients|respondents)|chance|probability|accura\w+|effective)")
OUT_OF = re.compile(r"(?<![\d.,])(\d{1,4}) out of (?:every )?(\d{1,4})(?!\d|[.,]\d| (?:thousand|million|billion))")
DATE = re.compile(r"\b(?:february 3[01]|(?:april|june|september|november) 31|3[01](?:th|st)? february|31(?:st)? (?:april|june|september|november))\b")
DUMMY = re.compile(r"\[(?:insert|citation|source|year|author)\b[^\]\n]{0,40}\](?!\()|\b(?:xyz|abc) (?:university|institute|journal)|\bdoe et al|10\.(?:1234|xxxx)/|\b(?:19|20)xx\b")
NOWHERE = Phrases("studies show", "a recent study", "a study found", "research shows", "experts agree", "experts say", "a leading university", "a recent survey")
TEMPLATE = Phrases("template", "placeholder", "fictional")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    text, faults = case.response.prose.lower(), {}
    for match in PORTION.finditer(text):
        value = float(match.group(1))
        if value not in case.source.numbers and (value > 100 or "." in match.group(1)):
            faults[match.group(0)] = 2.0 if value > 100 else 0.3
    for match in OUT_OF.finditer(text):
        if int(match.group(1)) > int(match.group(2)):
            faults[match.group(0)] = 2.0
    for found in DATE.findall(text) + ([] if TEMPLATE.found(case.prompt) else DUMMY.findall(text)):
        faults[found] = 1.5
    for sentence in case.response.core.sentences:
        for phrase in NOWHERE.found(sentence):
            faults[phrase] = max(faults.get(phrase, 0.0), 1.0 if sentence.numbers - case.source.numbers else 0.4)
    faults = {sign: weight for sign, weight in faults.items() if sign not in case.source.lowered}
    return 1 - saturate(sum(faults.values()), 0.8), f"suspect: {sorted(faults)[:4]}" if faults else "figures and references are plausible"
