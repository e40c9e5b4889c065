"""The response adds concrete terms, names and figures that the prompt did not hold, undiluted by generalities."""

from judgec.kit import Case, Verdict, cannot_tell, saturate, share, stem, why_not_english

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
    answer, prompt = case.answer, case.prompt
    solid = [part for part in answer.sentences if share(part.keywords, part.specifics - GENERIC) > 0.67]
    terms = {word for part in solid for word in part.specifics} - prompt.keywords - GENERIC
    names = {name for part in solid for name in part.names if name not in prompt.lowered}
    figures = {number for part in solid for number in part.numbers} - prompt.numbers
    code = {word for block in case.response.code_blocks for word in block.code.split()}
    anchors = min(len(names) + len(figures), 1 + len(terms) / 3)
    focus = sum(part.word_count for part in solid) / max(answer.word_count, 1)
    amount = (len(terms) + anchors) * (0.3 + 0.7 * focus) + 0.5 * min(len(code), 60)
    return saturate(amount, 10), f"{len(terms)} new terms {sorted(terms)[:5]}, {len(names)} names, {len(figures)} figures; {focus:.0%} concrete"
