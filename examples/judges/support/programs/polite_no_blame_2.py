"""No clause makes the customer the one who did wrong, unless it is a condition or an excuse."""

import re

from judgec.kit import Case, Phrases, Verdict

CLAUSE = re.compile(r"[,;:]|\bbut\b")
ACCUSATIONS = (
    re.compile(r"\byou (?:really )?(?:should|shouldn't|should not|ought to) have (?:\w+ed|read|known|been|taken|put|paid|chosen|thought|kept|done)\b"),
    re.compile(r"\byou (?:\w+ly |must have |have |just )?(?:failed|forgot|neglected|ignored|broke|dropped|caused|misused|misread|mistyped|messed)\b"),
    re.compile(r"\byou (?:\w+ly )?(?:didn't|did not|never) (?:even )?(?:read|follow|check|bother|update|listen|look)\b"),
    re.compile(r"\byou (?:entered|typed|gave|chose|picked|ordered) (?:us )?(?:the|an?) (?:wrong|incorrect)\b"),
    re.compile(r"\byour (?:own )?(?:fault|mistake|error|negligence|carelessness)\b"),
    re.compile(r"\byou(?:'re| are| were) (?:being )?(?:wrong|lying|careless|rude|stupid|unreasonable|to blame)\b"),
    re.compile(r"\bstop (?:wasting|bothering|complaining|whining|asking|moaning)\b"),
)
NORMAL_RECEIPT = re.compile(r"should have (?:received|been (?:sent|told|given|charged|refunded|informed))")
EXCUSES = Phrases("if", "in case", "whether", "not your", "isn't your", "wasn't your", "nothing you")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    blame = []
    for sentence in case.response.sentences:
        for clause in CLAUSE.split(sentence.plain.lowered):
            if EXCUSES.count(clause) or NORMAL_RECEIPT.search(clause):
                continue
            blame.extend(hit for pattern in ACCUSATIONS for hit in pattern.findall(clause))
    if not blame:
        return 1.0, "no clause accuses the customer"
    return 0.35 / len(blame), f"accuses the customer: {blame[:3]}"
