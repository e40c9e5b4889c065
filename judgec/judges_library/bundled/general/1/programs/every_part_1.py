"""The terms peculiar to each request are taken up in sentences on the subject, with the weakest request counting most."""

import re
from collections import Counter

from judgec.kit import Case, Text, Verdict, requests_in, saturate, share

JOIN = re.compile(r"(?:[,;]| and| also| then) (?=(?:who|what|when|where|why|how|which|explain|give|list|tell|suggest|recommend)\b)")
VERBS = Text("explain describe give list tell suggest recommend write name please").keywords


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt or not case.prompt.is_english or not case.response.is_english:
        return None
    parts = [Text(p) for ask in requests_in(case.prompt) or (case.prompt,) for p in JOIN.split(ask.lowered)]
    asks = [(part, (part.specifics or part.keywords) - VERBS) for part in parts]
    asks = [(part, terms) for part, terms in asks if terms]
    items = {item.words for item in case.response.bullets}
    said = {term for block in case.response.code_blocks for term in Text(block.code.replace("_", " ")).keywords}
    for at, s in enumerate(case.answer.sentences):
        # One stray word in a long sentence of generalities does not answer a request.
        hits = len(s.specifics & case.prompt.specifics)
        if not at or s.words in items or s.numbers or s.names or hits >= 2 or (hits and s.word_count <= 14 and s.vagueness < 0.3):
            said |= s.keywords
    new = said - case.prompt.keywords
    substance = saturate(len(new) / max(1, len(asks)), 0.25)
    if not asks:
        return substance, f"no request terms to match; {len(new)} new terms"
    uses = Counter(term for _, terms in asks for term in terms)
    marks = [(share({t for t in terms if uses[t] == 1} or terms, said) ** 0.6, part) for part, terms in asks]
    worst, weakest = min(marks)
    cover = 0.5 * worst + 0.5 * sum(mark for mark, _ in marks) / len(marks)
    return substance * (0.1 + 0.9 * cover), f"{len(asks)} requests; least covered ({worst:.0%}): {weakest[:80]!r}"
