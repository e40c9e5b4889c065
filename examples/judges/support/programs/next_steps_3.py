"""How much specific information is given in promises, actions under way and instructions to the customer."""

import re

from judgec.kit import Case, Phrases, Verdict, saturate

CLAUSE = re.compile(r";|\bbut\b")
PROMISE = re.compile(r"\bwill\b|'ll\b|\bgoing to\b|\byou (?:should|can expect)\b(?! have)|\bshould (?:arrive|appear|reach)\b")
UNDER_WAY = re.compile(r"\b(?:am|are|i'm|we're|is being) (?:now )?(?:send|sent|ship|process|refund|arrang|contact)|\bon (?:its|the) way to you\b")
INSTRUCTION = re.compile(r"(?:^|\bplease |\byou can |\bjust )(?:send|post|return|reply|print|attach|upload|click|drop|pack|bring|confirm|call)\b")
REFUSAL = re.compile(r"\bwill (?:not|never)\b|'ll (?:not|never)\b")
PLATITUDES = Phrases("our best", "my best", "we hope", "i hope", "will always", "hesitate", "any questions",
                     "happy to help", "will understand", "will love", "strive", "anything else")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    promised, asked, quotes = set(), set(), []
    for sentence in case.answer.sentences:
        clauses = [c for c in CLAUSE.split(sentence.lowered) if not PLATITUDES.count(c) and not REFUSAL.search(c)]
        if any(PROMISE.search(c) or UNDER_WAY.search(c) for c in clauses):
            promised.update(sorted(sentence.specifics)[:10])
            quotes.append(sentence[:80])
        elif any(INSTRUCTION.search(c) for c in clauses):
            asked.update(sorted(sentence.specifics)[:10])
            quotes.append(sentence[:80])
    if not quotes:
        return 0.0, "no promise or instruction"
    return saturate(len(promised) + 0.5 * len(asked - promised), 3.5), f"next steps: {quotes[:3]}"
