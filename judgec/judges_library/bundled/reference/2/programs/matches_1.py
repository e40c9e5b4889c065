"""States the reference's answer, in a clause that neither denies it nor offers alternatives."""

import re

from judgec.kit import STOPWORDS, Case, Phrases, Text, Verdict, cannot_tell, is_negated, share

CLAUSE = re.compile(r";| but |, (?=not )| rather than ")
CHOICES = Phrases("or", "either", "alternatively")
DOUBTS = Phrases("maybe", "perhaps", "possibly", "might be", "might have", "could be", "not sure", "hard to say")


def amounts(text: Text) -> set:
    return {(f"{quantity.value:.6g}", quantity.unit) for quantity in text.quantities if quantity.unit}


def terms(text: Text) -> set:
    return {word for word in text.keywords if not word[0].isdigit()} | text.numbers | amounts(text)


def wanted_terms(reference: Text, prompt: Text) -> set:
    if reference.words[0] in ("yes", "no"):
        return {reference.words[0]}
    # An amount may come in other units, so its own words are not asked for.
    if amounts(reference) and reference.word_count <= 4:
        return amounts(reference)
    return terms(reference) - terms(prompt) or terms(reference) or set(reference.words)


def judge(case: Case) -> Verdict:
    text, reference = case.response.core or case.response, case.reference
    if not reference.words:
        return cannot_tell("the row has no reference")
    if text.is_blank:
        return 0.0, "empty"
    wanted, found, hedges = wanted_terms(reference, case.prompt), set(), 0
    # An echo of the prompt earns nothing, but a bare choice may repeat one of its options.
    statements = text.lines if text.word_count <= 6 else case.answer.sentences
    for clause in [Text(part) for line in statements if not line.endswith("?") for part in CLAUSE.split(line)]:
        hits = wanted & (terms(clause) | (clause.vocabulary & STOPWORDS) | set(clause.words[:1]))
        if hits and (not is_negated(clause) or is_negated(reference)):
            found |= hits
            hedges += CHOICES.count(clause) > CHOICES.count(reference)
    hedges += DOUBTS.count(text) > DOUBTS.count(reference)
    return share(wanted, found) * (0.3 if hedges else 1), f"missing: {sorted(map(str, wanted - found))[:5]}"
