"""The answer makes several distinct points: concrete clauses or lines of code that belong to the rest of it."""

import re
from collections import Counter

from judgec.kit import STOPWORDS, Case, Text, Verdict, ramp, saturate

CLAUSE = re.compile(r"[,;:]\s|\s(?:and|then|but|because|which)\s")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    listed = {item.plain.words for item in case.response.bullets}
    sentences = [s for s in case.answer.sentences if s.words in listed or (s.vagueness < 0.4 and len(s.specifics) >= 0.28 * s.word_count)]
    uses = Counter(term for sentence in sentences for term in sentence.specifics)
    parts = [(line, 1.0) for block in case.response.code_blocks for line in Text(block.code).lines]
    for sentence in sentences:
        is_item = sentence.words in listed
        if len(sentences) > 1 and not is_item and not sentence.vocabulary & STOPWORDS and sentence[-1:].isalnum():
            continue  # a bare string of keywords
        tied = any(uses[term] > 1 or term in case.prompt.specifics for term in sentence.specifics)
        belongs = tied or is_item or sentence.quantities or sentence.names or sentence == case.answer.sentences[0]
        parts += [(Text(clause), 1.0 if belongs else 0.12) for clause in CLAUSE.split(sentence)]
    seen = set(case.prompt.keywords)
    points, best = 0.0, (0.0, "")
    for part, weight in parts:
        worth = weight * ramp(len(part.specifics - seen), 0.5, 3.5) * ramp(part.vagueness, 0.5, 0.15)
        seen |= part.specifics
        points += worth
        best = max(best, (worth, str(part)))
    if not points:
        return 0.0, "no concrete point beyond what the prompt already says"
    return saturate(points, 3.5), f"about {points:.1f} distinct points, such as {best[1][:70]!r}"
