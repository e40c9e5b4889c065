"""Sentences that cite evidence say whose it is, and do not rest on blanks or extravagant claims."""

import re

from judgec.kit import Case, Phrases, Verdict, closest_sentence, saturate, share

EVIDENCE = Phrases("studies", "a study", "one study", "recent study", "research shows", "the research", "researchers", "experts", "scientists", "a survey")
REPORT = Phrases("show", "shows", "shown", "say", "found", "prove", "proves", "proved", "agree", "according to", "suggest", "revealed")
WILD = Phrases("proves", "proved", "everyone", "triples", "miracle", "guaranteed", "cures", "100%")
BLANK = re.compile(r"\[[A-Za-z][A-Za-z' ]{3,40}\](?![(\[])|\b(?:TBD|XXX+|XYZ)\b")
PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?(?:%|percent) (?:of|chance|certain|accurate|effective)\b")
DRAFT = Phrases("template", "email", "letter", "placeholder")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    risks = []
    for s in case.response.sentences:
        if EVIDENCE.count(s) and REPORT.count(s):
            support = closest_sentence(s, case.context) if case.context else None
            if not support or share(s.keywords, support.keywords) < 0.6:
                named = s.core.names - case.prompt.vocabulary
                risks.append(((0.15 if named else 0.45) + 0.3 * bool(WILD.count(s)), s))
        if any(blank not in case.prompt for blank in BLANK.findall(s)) and not DRAFT.count(case.prompt):
            risks.append((0.6, s))
        if any(float(value) > 100 and float(value) not in case.source.numbers for value in PERCENT.findall(s)):
            risks.append((0.7, s))
    score = 0.6 + 0.4 * saturate(len(case.answer.specifics) + 5 * bool(case.response.code_blocks), 5)
    for risk, _ in risks:
        score *= 1 - risk
    return score, f"{len(risks)} suspect claims, such as {max(risks)[1][:90]!r}" if risks else "no suspect claims"
