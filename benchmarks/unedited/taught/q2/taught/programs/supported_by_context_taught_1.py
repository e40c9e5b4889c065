"""Unsupported words are weighed by their role: small talk and paraphrase cost little; new facts, loops and swapped roles cost much."""

import re
from collections import Counter

from judgec.kit import Case, Text, Verdict, cannot_tell, is_negated, saturate, stem, why_not_english

SPACED = re.compile(r" ?['’] ?(?=(?:s|t|m|d|re|ve|ll)\b)")
BREAK = re.compile(r"(?<=[.!?;])\s+|\s(?:but|although|though)\s|,\s(?=(?:it|they|he|she)\b)")
FRAME = re.compile(r"^.*?\bi(?:'m|'ve| am| have| do)? (?:know|think|believe|heard|read|sure)\b(?! of\b)")
PERSONAL = re.compile(r"\b(?:i|me|my|mine|we|our)\b|^\W*(?:never|not sure|that's|that sounds)\b")
AGENT = re.compile(r"\bby (?:the |a |an )?([a-z]+)")
RANKS = tuple("first second third fourth fifth sixth seventh eighth ninth tenth".split())
NTH = re.compile(r"\b([1-9]|10)(?:st|nd|rd|th)\b")
SWEEPING = frozenset("only any every always largest biggest oldest smallest highest longest".split() + list(RANKS))
LIGHT = frozenset(stem(word) for word in (
    "yes yeah oh wow well sure know think love like cool nice great good fun interesting exciting lot really pretty bad hard "
    "people known type kind use used around since million billion thousand come make made get got go going take took "
    "put eat word term name mean include start began need help usually sometimes often").split())


def tidy(text: str) -> Text:
    return Text(NTH.sub(lambda match: RANKS[int(match.group(1)) - 1], SPACED.sub("'", text).replace("-", " ")))


def judge(case: Case) -> Verdict:
    if not case.context:
        return cannot_tell("the row has no context")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    source, whole = tidy(case.context.lowered), tidy(case.response.core.lowered)
    roots, allowed = {term[:5] for term in source.keywords}, Counter(source.stems)
    initials = {a[0] + b[0] for a, b in zip(source.words, source.words[1:])}
    joined = {stem(w) for a, b in zip(whole.words, whole.words[1:]) if a + b in source.vocabulary for w in (a, b)}
    known = source.numbers | {1.0} | {n // 10 * 10 for n in source.numbers if 1000 <= n <= 2100}
    agents = {w for i, word in enumerate(source.words) if word == "by" for w in source.words[i + 1:i + 7]}
    cost, notes = 0.0, []
    for part in BREAK.split(whole):
        clause = Text(FRAME.sub("", part))
        if clause.is_blank or clause.strip().endswith("?"):
            continue
        new = sorted(t for t in clause.specifics - LIGHT - initials - joined if len(t) > 1 and t[:5] not in roots and not t[0].isdigit())
        sweeping = sorted((clause.vocabulary & SWEEPING) - source.vocabulary)
        figures = sorted(clause.numbers - known)
        loops = [t for t, n in Counter(clause.stems).items() if n > max(1, allowed[t]) and t not in LIGHT and len(t) > 2]
        roles = [f"by {word}" for word in AGENT.findall(clause) if word not in agents]
        fault = sum(0.5 if t in case.prompt.keywords else 0.85 for t in new) + 1.4 * len(sweeping) + 2.0 * len(figures)
        fault += 1.4 * len(loops) + 1.1 * len(roles)
        if len(clause.keywords & source.keywords) >= 2 and is_negated(clause) != is_negated(source):
            fault += 1.0 if is_negated(clause) else 0.25
        personal = PERSONAL.search(clause)
        cost += fault * (0.2 if personal else 1.0)
        notes += [] if personal else new + sweeping + figures + loops + roles
    shared = len({term[:5] for term in whole.keywords} & roots) + len(joined)
    return (0.25 + 0.75 * saturate(shared, 0.6)) * (1 - saturate(cost, 1.4)), f"{shared} context terms; unsupported or garbled: {notes[:6]}"
