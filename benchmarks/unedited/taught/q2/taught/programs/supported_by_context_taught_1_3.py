"""The main claim is a close copy of context phrases, and does not swap new words or ranks into their slots."""

import re

from judgec.kit import STOPWORDS, Case, Text, Verdict, cannot_tell, ramp, saturate, stem, why_not_english

SPACED = re.compile(r" ?['’] ?(?=(?:s|t|m|d|re|ve|ll)\b)")
BREAK = re.compile(r"(?<=[.!?;])\s+|\sbut\s")
FRAME = re.compile(r"^.*?\bi(?:'m|'ve| do)? (?:know|think|believe|heard|sure)\b(?: that\b)?")
PERSONAL = re.compile(r"\b(?:i|me|my|mine)\b")
STRONG = frozenset("first second third fourth fifth only any every largest oldest".split())


def judge(case: Case) -> Verdict:
    if not case.context:
        return cannot_tell("the row has no context")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    source = Text(case.context.lowered.replace("-", " "))
    tokens = [stem(word) for word in source.words]
    pairs, known = set(zip(tokens, tokens[1:])), {token[:5] for token in tokens}
    best, quote, swapped = 0.0, "", []
    for part in BREAK.split(SPACED.sub("'", case.response.core.lowered).replace("-", " ")):
        clause = Text(FRAME.sub("", part))
        if not clause.specifics or clause.strip().endswith("?"):
            continue
        words = clause.words
        stems = [stem(word) for word in words]
        runs = [(stems[i], stems[i + 1]) for i in range(len(words) - 1) if words[i] not in STOPWORDS or words[i + 1] not in STOPWORDS]
        copied = len(set(runs) & pairs)
        value = 0.65 * ramp(copied / max(1, len(runs)), 0, 0.85) + 0.35 * saturate(copied, 2)
        if value > best:
            best, quote = value, clause.strip()
        if PERSONAL.search(clause):
            continue
        swapped += sorted((clause.vocabulary & STRONG) - source.vocabulary)
        for i, term in enumerate(stems):
            if term in clause.specifics and term[:5] not in known and i >= 2 and len(term) > 2:
                if (stems[i - 2], stems[i - 1]) in pairs or words[i - 1] in ("by", "in", "and", "from"):
                    swapped.append(words[i])
    return (0.25 + 0.75 * best) * 0.55 ** min(3, len(swapped)), f"closest copy {quote[:70]!r}; swapped in: {swapped[:4]}"
