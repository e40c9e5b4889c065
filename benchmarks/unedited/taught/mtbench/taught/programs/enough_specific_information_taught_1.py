"""Counts distinct, connected detail: new terms in the answer, symbolic steps, code and values taken from the input."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, why_not_english

RELATION = re.compile(r"[\w)|] ?[=<>≤≥] ?[-\w(|$]")
EXTRACTS = re.compile(r"\b(?:extract|classify|assign|json|csv)\b")
FIELD = re.compile(r'"([^"\n]{1,80})"')


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(text)
    if foreign:
        return cannot_tell(foreign)
    thread, terms = set(case.prompt.specifics), set()
    for sentence in case.answer.sentences:
        own = sentence.specifics
        density = len(own) / max(1, sentence.word_count)
        linked = own & case.prompt.specifics or len(own & thread) >= 2 or sentence.numbers or sentence.names
        if (linked and density >= 0.22) or (len(own) >= 6 and density >= 0.42):
            terms |= own - case.prompt.keywords
            thread |= own
    steps = {line.lowered.replace(" ", "") for line in text.plain.lines if RELATION.search(line) and line not in case.prompt}
    code = Text(" ".join(block.code for block in text.code_blocks if block.closed))
    amount = min(len(terms), 1.2 * case.substance) + 2.5 * min(len(steps), 12) + min(30, sum(word.isalpha() for word in code.vocabulary))
    score = saturate(amount * ramp(amount, 0, 10), 32)
    if EXTRACTS.search(case.prompt.lowered):
        fields = Text(" ".join(FIELD.findall(text) + [line for line in text.lines if line.word_count <= 8 and not line.endswith((".", ":"))]))
        taken = fields.vocabulary & case.prompt.vocabulary
        score = max(0.6 * score, 0.8 * saturate(len(taken), 5))
    lines = [re.sub(r"\d+", "0", line) for line in text.lines if len(line) > 5]
    if len(lines) >= 15:
        score *= 0.15 + 0.85 * ramp(len(set(lines)) / len(lines), 0.2, 0.55)
    return score, f"{len(terms)} connected new terms and {len(steps)} worked steps"
