"""The content words and figures that the response asserts are found in the context."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, not_applicable, saturate, stem, why_not_english

SPACED = re.compile(r" ['’] (?=(?:s|t|m|d|re|ve|ll)\b)")
HEDGE = re.compile(r"\bi(?:'m| am| do)? ?(?:not|n't) (?:sure|know)\b(?: \w+){0,5}?(?= ?[,.!]| but\b|$)")
CHAT = frozenset(stem(word) for word in (
    "yes yeah yep oh ah wow well sure ok okay hi hello thanks sorry know think believe guess hear heard read "
    "love like enjoy agree cool nice great good fun awesome amazing interesting exciting sounds hope lot really").split())


def judge(case: Case) -> Verdict:
    if not case.context:
        return cannot_tell("the row has no context")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(case.response) or why_not_english(case.context, "context")
    if foreign:
        return cannot_tell(foreign)
    text = Text(SPACED.sub("'", case.response.core))
    said = Text(HEDGE.sub(" ", " ".join(s.lowered for s in text.sentences if not s.endswith("?"))).replace("-", " "))
    claimed = said.specifics - CHAT
    if not claimed:
        return not_applicable("the response states no fact")
    known = case.context.keywords | Text(case.context.replace("-", " ")).keywords
    roots = {word[:5] for word in known if word.isalpha()}
    joined = {part for a, b in zip(said.words, said.words[1:]) if a + b in case.context.vocabulary for part in (stem(a), stem(b))}
    missing = sorted(word for word in claimed - known - joined if word[:5] not in roots and not word[:1].isdigit())
    figures = sorted(said.numbers - case.context.numbers - {1.0})
    weight = sum(0.6 if word in case.prompt.keywords else 1.0 for word in missing)
    score = (1 - weight / len(claimed)) * (1 - 0.5 * saturate(weight, 4)) * 0.45 ** len(figures)
    return score, f"not in the context: words {missing[:6]}, figures {figures[:3]}"
