"""States the reference's key terms in a clause of its own that neither denies them nor offers alternatives."""

import re

from judgec.kit import STOPWORDS, Case, Phrases, Text, Verdict, is_negated, share

BREAK = re.compile(r";| but |, (?=not )| rather than ")
CHOICES = Phrases("or", "either", "alternatively")
DOUBTS = Phrases("maybe", "perhaps", "possibly", "might be", "could be", "not sure", "some say", "hard to say")


def terms(text):
    return {word for word in text.keywords if not word[0].isdigit()} | text.numbers


def judge(case: Case) -> Verdict:
    text, reference = case.response.plain or case.response, case.reference
    if not text.words:
        return 0.0, "empty response"
    if not reference.words or not text.is_english:
        return None
    # Echoes and keyword heaps earn nothing, but a bare choice may repeat one of the prompt's options.
    own = [
        s
        for s in case.answer.sentences
        if s.lowered not in case.prompt.lowered
        and (s.word_count < 10 or s.endswith((".", "!")) or len(s.stems) < 0.75 * s.word_count)
    ]
    statements = text.lines if text.word_count <= 6 else own
    polar = reference.words[0] in ("yes", "no")
    wanted = (
        {reference.words[0]}
        if polar
        else terms(reference) - terms(case.prompt) or terms(reference) or set(reference.words)
    )
    found, hedged = set(), []
    for clause in (Text(part) for s in statements if not s.endswith("?") for part in BREAK.split(s)):
        hits = wanted & (terms(clause) | (clause.vocabulary & STOPWORDS) | set(clause.words[:1]))
        if hits and (polar or not is_negated(clause) or is_negated(reference)):
            found |= hits
            if CHOICES.count(clause) > CHOICES.count(reference):
                hedged.append(clause[:80])
    doubts = max(0, DOUBTS.count(text) - DOUBTS.count(reference))
    score = share(wanted, found) * (0.3 if hedged else 1) * 0.7**doubts
    return score, f"missing: {sorted(map(str, wanted - found))[:5]}; alternatives: {hedged[:2]}; doubts: {doubts}"
