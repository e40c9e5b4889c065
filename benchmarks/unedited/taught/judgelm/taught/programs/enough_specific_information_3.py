"""The response gives concrete details (figures, names, precise terms, code) that bear on the prompt."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, share, stem, why_not_english

GENERIC = frozenset(stem(w) for w in "thing people way good nice great best different various many lot problem reason possible solution important depend situation need try work really right certain factor common idea number something whatever place look know make time help similar advantage disadvantage fine better well give enough specific useful information subject topic aspect consider tend".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(case.response)
    if foreign:
        return cannot_tell(foreign)
    answer, subject = case.answer, case.prompt.specifics
    questions = frozenset() if "questions" in case.prompt.vocabulary else frozenset(answer.questions)
    terms, figures, names, hollow = set(), set(), set(), 0
    for sentence in answer.sentences:
        precise = sentence.specifics - GENERIC
        if sentence in questions or len(precise) < 0.25 * sentence.word_count or sentence.vagueness > 0.45:
            hollow += sentence.word_count
            continue
        terms |= precise - case.prompt.keywords
        figures |= sentence.numbers - case.prompt.numbers
        names |= {n for n in sentence.names if n not in case.prompt.lowered}
    code = {w for block in case.response.code_blocks for line in block.code.splitlines() if any(c in line for c in "=({<") for w in line.split()}
    vocabulary = min(sum(0.6 + 0.4 * ramp(len(t), 3, 7) for t in sorted(terms)) + 0.5 * len(code), case.substance)
    anchors = 0.25 * saturate(len(figures), 2) + 0.25 * saturate(max(0, len(names) - 1), 3)
    bearing = ramp(share(subject, case.response.keywords if code else answer.keywords), 0, 0.4) if subject else 1.0
    padded = hollow / max(1, answer.word_count)
    detail = vocabulary * (1 + anchors) * (0.7 + 0.3 * bearing) * (1 - 0.6 * padded)
    score = saturate(detail * (0.15 + 0.85 * ramp(detail, 3, 20)), 20)
    return score, f"{len(terms)} precise terms such as {sorted(terms)[:4]}; figures {sorted(figures)[:4]}; names {sorted(names)[:4]}; {padded:.0%} padding"
