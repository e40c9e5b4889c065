"""No sentence rests on an anonymous authority or a blank, least of all for a precise or extravagant claim."""

import re

from judgec.kit import Case, Phrases, Verdict

AUTHORITY = re.compile(r"\b(?:stud(?:y|ies)|research(?:ers)?|experts?|scientists|surveys?|doctors|statistics)\b(?: [\w'-]+){0,4}? (?:show(?:s|ed|n)?|found|prove[dns]?|agree|say|confirm(?:s|ed)?|reveal(?:s|ed)?|suggests?)\b|according to (?:an? |some |many )(?:\w+ )?(?:expert|study|source|report|survey)")
BLANK = re.compile(r"(?<![\w\]])\[(?:insert|your|name|year|date|city|author|source|company)\b[^\]\n]{0,40}\](?!\()|\bxyz (?:university|institute|journal)")
SHARE = re.compile(r"(?<![\d.,])(\d{3,}) ?(?:%|percent) of (?:all|people|adults|respondents|users|workers|students|patients)\b")
EXTRAVAGANT = Phrases("proved", "proven", "triples", "doubles", "cures", "miracle", "guaranteed", "unnamed")
TEMPLATE = Phrases("template", "email", "letter", "draft", "placeholder", "story", "fictional")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    score, worst = 1.0, (0.0, "")
    template = TEMPLATE.found(case.prompt)
    sourced = AUTHORITY.search(case.source.lowered)
    for sentence in case.response.sentences:
        risk = 0.0
        if not sourced and AUTHORITY.search(sentence.lowered):
            striking = sentence.numbers - case.source.numbers or EXTRAVAGANT.found(sentence)
            risk = (0.65 if striking else 0.25) * (0.35 if sentence.core.names - case.prompt.vocabulary else 1.0)
        if (not template and BLANK.search(sentence.lowered)) or any(float(n) > 100 for n in SHARE.findall(sentence.lowered)):
            risk = 0.8
        score *= 1 - risk
        worst = max(worst, (risk, str(sentence)))
    return score, f"looks invented: {worst[1][:90]!r}" if worst[0] else "no claim looks invented"
