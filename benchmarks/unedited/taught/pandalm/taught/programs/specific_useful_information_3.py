"""The response makes enough distinct, concrete, connected points for the size of the request."""

from judgec.kit import Case, Verdict, cannot_tell, items_requested, ramp, saturate, share, stem, why_not_english

GENERIC = frozenset(stem(word) for word in (
    "thing way lot good great nice best better right fine many various different several kind something someone "
    "everyone whatever depend try need like want sure really usually interesting exciting important people situation "
    "subject topic aspect side worth remember consider explore always every little tend generally naturally unlike "
    "give enough specific useful information answer response question matter factor perspective certain definitely"
).split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank or "<nooutput>" in case.response.lowered:
        return 0.0, "no information is given"
    foreign = why_not_english(case.response)
    if foreign:
        return cannot_tell(foreign)
    seen = set(case.prompt.keywords - GENERIC)
    listed = {word for item in case.response.bullets for word in item.specifics}
    points, evidence = 0.0, []
    for index, sentence in enumerate(case.answer.sentences):
        terms = sentence.specifics - GENERIC
        new = terms - seen
        tied = index == 0 or terms & seen or terms & listed or sentence.names or sentence.quantities
        density = ramp(len(terms) / max(sentence.word_count, 1), 0.1, 0.45)
        concrete = ramp(share(sentence.keywords, terms), 0.5, 0.85)
        value = saturate(len(new), 6) * density * concrete * (1.0 if tied else 0.2)
        points += value
        seen |= terms if concrete > 0.5 else set()
        if value > 0.25:
            evidence.append(sentence[:60])
    points += sum(2 * saturate(len(set(block.code.split())), 15) for block in case.response.code_blocks)
    needed = max(0.6, 0.15 * min(items_requested(case.prompt) or 0, 10))
    return saturate(points, needed), f"{points:.1f} points of information, such as {evidence[:2]}"
