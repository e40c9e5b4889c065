"""A sentence tells the person to do something, and says specifically what."""

import re

from judgec.kit import Case, Verdict, cannot_tell, saturate, why_not_english

VERBS = (
    "click|tap|open|go to|visit|call|email|contact|reply|send|upload|attach|submit|fill|enter|select|choose|check|"
    "try|restart|reset|update|install|run|press|hold|turn|unplug|add|remove|move|replace|change|rewrite|cut|use|"
    "ask|book|schedule|bring|return|follow|sign|log|confirm|download|set|fix|share|provide|take|put|write|pay|delete"
)
DIRECTIVE = re.compile(
    r"(?:^|[,:;] |\b(?:please|then|first|just|you can|you could|you should|you need to|you'll need to"
    r"|could you|can you|let's) )"
    r"(" + VERBS + r")\b|\b(?:recommend|suggest) (\w+ing)\b"
)


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if why := why_not_english(text):
        return cannot_tell(why)
    steps, seen = [], set()
    for sentence in case.answer.sentences:
        if sentence.word_count < 3 or not DIRECTIVE.search(sentence.lowered):
            continue
        detail = sentence.specifics - seen
        seen |= detail
        value = saturate(max(0, len(detail) - 1), 2) * (1 - sentence.vagueness)
        if "questions" in sentence.vocabulary or "hesitate" in sentence.vocabulary:
            value *= 0.3
        steps.append((value, str(sentence)))
    if not steps:
        return 0.0, "no sentence asks the person to do anything"
    steps.sort(reverse=True)
    second = steps[1][0] if len(steps) > 1 else 0.0
    score = steps[0][0] + 0.4 * second * (1 - steps[0][0])
    return score * (1 - text.repetition), f"clearest step: {steps[0][1][:100]!r}"
