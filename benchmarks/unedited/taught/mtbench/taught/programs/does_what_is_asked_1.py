"""The answer takes up the prompt's subject, and its passages on that subject add something of their own."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, saturate, share, why_not_english

TASK = Text("write explain describe give suggest please tell provide list short brief help following question answer").keywords
SELECTS = re.compile(r"\b(?:classify|categor\w+|extract|assign|choose|one word|json|csv)\b")
CHATTER = re.compile(r"[A-Za-z]+(?:[ ,;]+[A-Za-z]+){4,}")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank:
        return cannot_tell("the row has no prompt")
    foreign = why_not_english(case.response)
    if foreign:
        return cannot_tell(foreign)
    subject = case.prompt.specifics - TASK or case.prompt.keywords
    code = [Text(CHATTER.sub(" ", block.code).replace("_", " ")) for block in case.response.code_blocks]
    said, figures = set(), set()
    for passage in list(case.answer.sentences) + code:
        if len(passage.specifics & subject) >= (2 if len(subject) > 25 and passage.word_count > 5 else 1):
            said |= passage.specifics
            figures |= passage.numbers
    shared = subject & said
    relevance = saturate(len(shared), 0.5 + 0.12 * min(len(subject), 30))
    own = saturate(len(said - case.prompt.keywords) + len(figures - case.prompt.numbers), 1.5)
    if SELECTS.search(case.prompt.lowered) and case.response.word_count < 0.6 * case.prompt.word_count:
        own = max(own, share(case.response.keywords, case.prompt.keywords))
    return relevance * own, f"takes up {sorted(shared)[:6]} of {len(subject)} subject words"
