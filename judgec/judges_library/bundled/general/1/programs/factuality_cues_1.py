"""The response has no appeals to unnamed authority, unfilled placeholders or shares above the whole."""

import re

from judgec.kit import Case, Verdict, saturate

UNNAMED = re.compile(r"\b(?:stud(?:y|ies)|research(?:ers)?|experts?|scientists|doctors|surveys?) (?:have |has )?"
                     r"(?:shows?|shown|showed|says?|agrees?|found|proves?|proved|proven|confirms?|suggests?)\b"
                     r"|\ba recent (?:study|survey|report)\b|\ba (?:leading|top|prestigious) (?:university|journal|expert)")
PLACEHOLDER = re.compile(r"\[(?:insert|your|company|name|source|citation|date|year|author|link|number)\b[^\]\n]{0,40}\](?!\()|lorem ipsum|\bxx+%")
SHARE = re.compile(r"(\d+(?:\.\d+)?) ?(?:%|percent) of (?:all |the )?(?:people|adults|children|users|patients|respondents|population|students|cases|men|women)")
TEMPLATE = frozenset(("template", "email", "letter", "placeholder", "placeholders"))


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    text = case.response.prose.lower()
    signs = UNNAMED.findall(text)
    if not TEMPLATE & case.prompt.vocabulary:
        signs += PLACEHOLDER.findall(text)
    signs = [sign for sign in signs if sign not in case.source.lowered]
    impossible = [match.group() for match in SHARE.finditer(text) if float(match.group(1)) > 100]
    base = 0.6 + 0.4 * saturate(len(case.answer.specifics) + 5 * bool(case.response.code_blocks), 5)
    score = base * 0.55 ** len(signs) * 0.25 ** len(impossible)
    return score, f"signs of invention: {(impossible + signs)[:4]}" if signs or impossible else "no signs of invention"
