"""No appeal to unnamed research, unfilled placeholder or share above the whole appears."""

import re

from judgec.kit import Case, Phrases, Verdict, saturate

UNNAMED = Phrases("studies show", "studies have shown", "research shows", "research proves", "a recent study", "a study found",
                  "one study found", "experts agree", "experts say", "scientists say", "scientists agree", "sources say",
                  "a leading university", "a top university", "unnamed expert", "statistics show", "surveys show", "a recent survey")
TEMPLATE = Phrases("template", "email", "letter", "draft", "placeholder", "placeholders", "resume", "fictional", "story")
SLOT = re.compile(r"\[(?:insert|your|name|year|date|city|company|author|source|number|citation)\b[^\]\n]{0,40}\](?!\()|\b(?:xyz|abc) (?:university|institute|corp|company)|lorem ipsum|\bxx+%")
SHARE = re.compile(r"(?<![\d.,])(\d+(?:\.\d+)?) ?(?:%|percent) of (?:all |the )?(?:people|men|women|children|population|all\b|(?:work|us|custom|vot|teach)ers|adults|students|patients|respondents|employees|cases)")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    text = case.response.prose.lower()
    supplied = case.prompt.lowered + " " + case.context.lowered
    signs = sorted(set(UNNAMED.found(text)) - set(UNNAMED.found(supplied)))
    weight = 0.7 * len(signs)
    hard = [m.group(0) for m in SHARE.finditer(text) if float(m.group(1)) > 100]
    if not TEMPLATE.found(case.prompt):
        hard += SLOT.findall(text)
    hard = [sign for sign in hard if sign not in supplied]
    weight += 1.5 * len(hard)
    return 1 - saturate(weight, 0.7), f"signs of invention: {(hard + signs)[:4]}" if weight else "no sign of invention"
