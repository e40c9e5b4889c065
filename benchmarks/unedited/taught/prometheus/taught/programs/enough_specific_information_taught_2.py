"""The answer's points are developed with new particulars: examples, enumerations, figures, names and explanations."""

import re
from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english

DEVICES = (
    ("examples", re.compile(r"\b(?:such as|for example|for instance|including|like|e\.g\.)[ ,]")),
    ("enumerations", re.compile(r", [^,.]{2,40}, (?:and|or) ")),
    ("explanations", re.compile(r", [a-z]{3,}ing |\bby [a-z]{3,}ing |, which |\bso that |\bbecause ")),
    ("labelled or quoted details", re.compile(r"\w: +\S|\([a-z ,/-]{3,}\)|\"[^\"]{8,}\"")),
)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    seen, found = set(case.prompt.keywords), {name: 0.0 for name, _ in DEVICES}
    facts = 0.0
    for sentence in case.answer.sentences[:150]:
        if sentence.lowered.startswith(("feedback: the response", "feedback: this response")):
            break
        new = sentence.specifics - seen
        seen |= new
        # A device counts only as far as its sentence brings new, precise content.
        worth = ramp(len(new), 2, 8) * ramp(sentence.vagueness, 0.4, 0.15)
        for name, pattern in DEVICES:
            found[name] += worth * bool(pattern.search(sentence.lowered))
        facts += worth * min(3, len(sentence.numbers - case.prompt.numbers) + 0.5 * len(sentence.names - case.prompt.names))
    developed = (sum(saturate(value, 1.3) for value in found.values()) + saturate(facts, 2.0)) / 5
    score = 0.8 * ramp(developed, 0.0, 0.7) + 0.2 * saturate(case.substance, 30)
    return score, f"developed with {[(name, round(value, 1)) for name, value in found.items() if value]} and {facts:.1f} figures or names"
