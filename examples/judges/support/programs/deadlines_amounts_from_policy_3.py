"""Each sentence that states a deadline or amount takes its figures from a policy rule on the same subject."""

import re

from judgec.kit import Case, Verdict, stem

TERM = re.compile(r"[$£€%]|\b(?:minute|hour|day|week|month|year|dollar|pound|euro|percent)s?\b")
TIME = re.compile(r"\b(minute|hour|day|week|month|year)s?\b")
IDENTIFIER = re.compile(r"(?:#|\b(?:order|ticket|reference|invoice) (?:number )?)(\d+)")
GENERIC = frozenset(stem(w) for w in ("within", "days", "hours", "weeks", "months", "business", "working"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.context.is_blank or not case.response.is_english:
        return None
    rules = {}
    for rule in case.context.sentences:
        for number in rule.numbers:
            rules.setdefault(number, []).append(rule)
    score, faults = 1.0, []
    for sentence in case.response.core.sentences:
        if not TERM.search(sentence.lowered):
            continue
        units = set(TIME.findall(sentence.lowered))
        subject = {w for w in sentence.keywords - GENERIC if w.isalpha()}
        exempt = {float(n) for n in IDENTIFIER.findall(sentence.lowered)} | ({1.0} if sentence.counts["one"] else set())
        for number in sorted(sentence.numbers - exempt):
            sources = [r for r in rules.get(number, ()) if not units or len(sentence.numbers) > 1
                       or not TIME.search(r.lowered) or units & set(TIME.findall(r.lowered))]
            if not sources:
                score *= 0.8 if number in case.prompt.numbers else 0.3
                faults.append(f"{number:g} is unsupported in {sentence[:60]!r}")
            elif subject and not any(subject & r.keywords for r in sources):
                score *= 0.8
                faults.append(f"{number:g} belongs to another rule")
    return score, "; ".join(faults[:3]) or "every figure traces to a policy rule"
