"""The response holds a claim's telling words, mostly in one sentence, and swaps no number, name or negation."""

from collections import Counter

from judgec.kit import Case, Text, Verdict, cannot_tell, is_negated, not_applicable, why_not_english

IN_FULL, IN_PART, RESTATED = 0.53, 0.42, 0.6


def roots(words):
    return {word[:5] for word in words}


def judge(case: Case) -> Verdict:
    if "claim" not in case.vars:
        return not_applicable("the item is of another kind")
    claim, text = Text(case.vars["claim"]), case.response.core
    if why := why_not_english(claim, "item") or why_not_english(text):
        return cannot_tell(why)
    if not claim.keywords:
        return cannot_tell("the item has no telling word")
    # A word of the question, or one that other items share, says little about this item.
    shared = Counter(root for other in case.vars.get("claims", ()) for root in roots(Text(other).keywords))
    own = roots(claim.specifics - case.prompt.keywords)
    weights = {
        root: (1 if root in own else 0.4) / max(1, shared[root]) ** 0.5 for root in sorted(roots(claim.keywords))
    }

    def recall(words):
        return sum(weight for root, weight in weights.items() if root in words) / sum(weights.values())

    statements = [each for each in text.sentences if each.word_count < 12 or len(each.stems) < 0.95 * each.word_count]
    best, sentence = max(((recall(roots(each.keywords)), each) for each in statements), default=(0.0, Text()))
    found = (best + recall(roots(word for each in statements for word in each.keywords))) / 2
    if found < (IN_PART if case.vars.get("in_part") else IN_FULL):
        return 0.0, f"{found:.0%} of its words are there"
    if not case.vars.get("in_part") and (why := swapped(claim, sentence, text)):
        return 0.0, f"{why}: {sentence[:120]!r}"
    return 1.0, f"said in {sentence[:120]!r}"


def swapped(claim, sentence, text):
    if claim.numbers - text.numbers and sentence.numbers - claim.numbers:
        return "another number"
    lacks_one = len(roots(claim.keywords) - roots(sentence.keywords)) == 1
    if lacks_one and roots(claim.names) - roots(text.vocabulary) and sentence.names - claim.vocabulary:
        return "another name"
    clause = max(
        map(Text, sentence.replace(" but ", ",").split(",")), key=lambda each: len(each.keywords & claim.keywords)
    )
    is_restated = len(clause.keywords & claim.keywords) >= RESTATED * len(clause.keywords)
    return "the opposite" if is_restated and is_negated(clause) != is_negated(claim) else ""
