"""Each request in the prompt is met by an informative passage on the prompt's subject."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, requests_in, saturate, share, why_not_english

TASK = Text("write explain describe give suggest please tell provide list short brief help following question answer").keywords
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
    said, added = set(), set()
    for passage in list(case.answer.sentences) + code:
        new = (passage.specifics - case.prompt.keywords) | (passage.numbers - case.prompt.numbers)
        if new and len(passage.specifics & subject) >= (2 if len(subject) > 25 and passage.word_count > 5 else 1):
            said |= passage.specifics
            added |= new
    wants = [request.specifics - TASK for request in requests_in(case.prompt)[:12]]
    wants = [want for want in wants if want] + [subject]
    met = sum(saturate(share(want, said), 0.22) * 1.22 for want in wants) / len(wants)
    score = met * saturate(len(added), 2)
    if case.response.word_count <= 12 and not case.response.questions:
        picked = share(case.response.keywords, case.prompt.keywords)
        score = max(score, (0.2 + 0.45 * picked) * ramp(case.prompt.word_count / max(1, case.response.word_count), 2, 6))
    return min(1.0, score), f"requests {met:.0%} covered; not taken up: {sorted(set().union(*wants) - said)[:6]}"
