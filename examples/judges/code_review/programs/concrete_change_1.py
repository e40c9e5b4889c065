"""A sentence proposes a definite edit and says what it should consist of."""

import re

from judgec.kit import Case, Text, Verdict, saturate, stem

VERBS = (r"add|us|replac|renam|remov|delet|drop|mov|extract|wrap|pass|return|check|validat|clos|catch|rais|throw|split|"
         r"inlin|cach|guard|switch|convert|call|set|chang|keep|mak|stor|declar|initiali[sz]|escap|log|put|open|sort|swap|await|limit")
PROPOSAL = re.compile(
    r"(?:^|[,;:] (?:so )?|\b(?:please|should|could|can|you|we|i'd|i would|let's|consider|try|suggest|recommend|maybe|just|to|about|by) )"
    rf"(?:be )?(?:{VERBS})(?:e|ed|ing|[ptg]ing|[ptg]ed)? (.+)"
)
VAGUE = frozenset(stem(w) for w in "better improve fix somehow something bit nicer cleaner good properly code part stuff work".split())


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    new_code = any(Text(b.code).vocabulary - case.prompt.vocabulary for b in case.response.code_blocks)
    rated = [(0.55, "a block of new code")] if new_code else []
    for sentence in case.answer.sentences:
        match = PROPOSAL.search(sentence.lowered)
        if match:
            detail = Text(match.group(1)).specifics - VAGUE
            weight = len(detail) + len(detail - case.prompt.keywords) + 3 * new_code
            rated.append((saturate(weight, 2), str(sentence)))
    if not rated:
        return 0.0, "no edit is proposed"
    return max(rated)[0], f"proposes: {max(rated)[1][:140]!r}"
