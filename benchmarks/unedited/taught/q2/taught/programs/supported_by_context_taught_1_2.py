"""Words taken from the context keep their order and relations, with no loops or splices."""

import re
from collections import Counter
from difflib import SequenceMatcher

from judgec.kit import Case, Text, Verdict, cannot_tell, saturate, stem, why_not_english

SPACED = re.compile(r" ?['’] ?(?=(?:s|t|m|d|re|ve|ll)\b)")
BREAK = re.compile(r"(?<=[.!?;])\s+|\sbut\s")
LINKS = frozenset("by after before than without from until".split())
ARTICLES = frozenset(("a", "an", "the"))


def judge(case: Case) -> Verdict:
    if not case.context:
        return cannot_tell("the row has no context")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    source = Text(case.context.lowered.replace("-", " "))
    allowed = Counter(source.stems)
    tokens = [stem(word) for word in source.words if word not in ARTICLES]
    following = {(word, later) for i, word in enumerate(tokens) for later in tokens[i + 1:i + 4]}
    faults, notes, borrowed = 0.0, [], set()
    for part in BREAK.split(SPACED.sub("'", case.response.core.lowered).replace("-", " ")):
        clause = Text(part)
        loops = [t for t, n in Counter(clause.stems).items() if n > max(1, allowed[t]) and len(t) > 2 and t in clause.specifics and t != "know"]
        terms = [term for term in clause.stems if term in source.keywords]
        borrowed.update(terms)
        kept = sum(block.size for block in SequenceMatcher(None, terms, source.stems[:1500], autojunk=False).get_matching_blocks())
        words = [word for word in clause.words if word not in ARTICLES]
        roles = [f"{a} {b}" for a, b in zip(words, words[1:])
                 if a in LINKS and stem(b) in source.keywords and (stem(a), stem(b)) not in following]
        echoes = [a for a, link, b in zip(words, words[1:], words[2:]) if a == b and link in ("and", "or", "is", "of")
                  and f"{a} {link} {b}" not in source]
        faults += 1.3 * len(loops) + 1.5 * len(echoes) + 0.8 * len(roles) + 1.2 * (len(terms) - kept) / max(3, len(terms))
        notes += loops + echoes + roles
    grounded = 0.25 + 0.75 * saturate(len(borrowed), 0.8)
    return grounded * (1 - saturate(faults, 1.2)), f"{len(borrowed)} context terms; looped or re-linked: {notes[:5]}"
