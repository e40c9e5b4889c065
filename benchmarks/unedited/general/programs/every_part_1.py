"""Each part of the prompt has its distinguishing terms taken up by a concrete statement in the answer."""

import re
from collections import Counter

from judgec.kit import STOPWORDS, Case, Text, Verdict, ramp, requests_in, share, stem

JOIN = re.compile(r"(?:,? and|;|, then) (?=(?:who|what|when|where|why|how|which|explain|describe|give|list|tell|suggest)\b)")
TASK = frozenset(stem(w) for w in "explain describe give list tell write name please suggest provide long use".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    prompt = case.prompt
    if not prompt.is_english or not case.response.is_english:
        return None
    parts = [Text(p) for request in requests_in(prompt) or (prompt,) for p in JOIN.split(request)]
    parts = [part for part in parts if part.keywords - TASK]
    if not parts:
        return None
    units = [s for s in case.answer.sentences if s.word_count < 4 or s.vocabulary & STOPWORDS or not s[-1].isalnum()]
    # A long, thin sentence that brushes against one of the prompt's words is not an answer.
    units = [s for s in units if s.numbers or len(s.keywords & prompt.keywords) >= 2 or (s.vagueness < 0.3 and len(s.specifics) >= 0.3 * s.word_count)]
    units += [Text(block.code) for block in case.response.code_blocks]
    said = frozenset().union(*(u.keywords for u in units if u.specifics - prompt.keywords or u.numbers - prompt.numbers))
    uses = Counter(word for part in parts for word in part.keywords)
    marks = []
    for part in parts:
        terms = part.keywords - TASK
        own = frozenset(word for word in terms if uses[word] == 1) or terms
        marks.append((0.8 * ramp(share(own, said), 0, 0.75) + 0.2 * share(terms, said), str(part)))
    low, weakest = min(marks)
    coverage = 0.7 * sum(mark for mark, _ in marks) / len(marks) + 0.3 * low
    return coverage, f"{len(parts)} parts; least covered ({low:.2f}): {weakest[:70]!r}"
