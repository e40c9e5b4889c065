"""New words cost by position: naming the subject or using a synonym is cheap, while new predicates and tight loops are dear."""

import re
from collections import Counter

from judgec.kit import Case, Text, Verdict, cannot_tell, is_negated, saturate, stem, why_not_english

SPACED = re.compile(r" ?['’] ?(?=(?:s|t|m|d|re|ve|ll)\b)")
BREAK = re.compile(r"(?<=[.!?;])\s+|\s(?:but|although|though)\s|,\s(?=(?:it|they|he|she)\b)")
FRAME = re.compile(r"^.*?\bi(?:'m|'ve| am| have| do)? (?:know|think|believe|heard|read|sure)\b(?! of\b)")
PERSONAL = re.compile(r"^\W*(?:(?:yes|no|yeah|oh|well)\W+)*(?:i|my|we|never|not sure|that's|that sounds)\b|\b(?:me|mine)\b")
VERB = re.compile(r"\b(?:is|are|was|were|has|have|had|can)\b")
RANKS = tuple("first second third fourth fifth sixth seventh eighth ninth tenth".split())
NTH = re.compile(r"\b([1-9]|10)(?:st|nd|rd|th)\b")
SWEEPING = frozenset("only any every always largest biggest oldest smallest highest longest".split() + list(RANKS))
LIGHT = frozenset(stem(word) for word in (
    "yes yeah oh wow well sure know think love like cool nice great good fun interesting exciting lot really pretty bad hard "
    "people known type kind use used around since million billion thousand come make made get got go going take took "
    "put word term name mean include need help usually sometimes often").split())
GROUPS = tuple(frozenset(stem(word) for word in group.split()) for group in (
    "film movie", "show series program sitcom", "book novel", "big large huge", "small little tiny", "eat diet food feed",
    "start begin began originate origin found establish create form", "usa america american states", "kid child children",
    "buy purchase acquire", "famous popular renowned", "car vehicle automobile", "live inhabit reside native", "band group"))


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
    free = LIGHT | {term for group in GROUPS if group & source.keywords for term in group}
    free |= {a[0] + b[0] for a, b in zip(source.words, source.words[1:])}
    free |= {stem(w) for a, b in zip(whole.words, whole.words[1:]) if a + b in source.vocabulary for w in (a, b)}
    known = source.numbers | {1.0} | {n // 10 * 10 for n in source.numbers if 1000 <= n <= 2100}
    unnamed = bool(source.words) and source.words[0] in ("it", "its", "they", "their", "he", "his", "she", "her", "the", "this", "these")
    cost, notes = 0.0, []
    for part in BREAK.split(whole):
        clause = Text(FRAME.sub("", part))
        if clause.is_blank or clause.strip().endswith("?"):
            continue
        verb = VERB.search(clause)
        subject = Text(clause[:verb.start()] if verb and verb.start() < 35 else "").keywords
        new = sorted(t for t in clause.specifics - free if len(t) > 1 and t[:5] not in roots and not t[0].isdigit())
        hard = sorted((clause.vocabulary & SWEEPING) - source.vocabulary) + sorted(clause.numbers - known)
        stems = clause.stems
        loops = [t for i, t in enumerate(stems) if t in stems[max(0, i - 3):i] and t not in LIGHT and stems.count(t) > allowed[t]]
        fault = sum((0.15 if unnamed else 0.5) if t in subject else 1.0 for t in new) + 1.7 * len(hard) + 1.5 * len(loops)
        if len(clause.keywords & source.keywords) >= 2 and is_negated(clause) != is_negated(source):
            fault += 1.0 if is_negated(clause) else 0.25
        personal = PERSONAL.search(clause)
        cost += fault * (0.12 if personal else 1.0)
        notes += [] if personal else new + hard + loops
    shared = len({term[:5] for term in whole.keywords} & roots)
    return (0.25 + 0.75 * saturate(shared, 0.5)) * (1 - saturate(cost, 1.3)), f"{shared} context terms; unsupported or looped: {notes[:6]}"
