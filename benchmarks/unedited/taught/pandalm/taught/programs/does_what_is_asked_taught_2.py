"""The response works the prompt's subject and supplied details into sentences of its own."""

from judgec.kit import Case, Verdict, cannot_tell, clamp, ramp, saturate, share, stem, why_not_english

TASK = frozenset(stem(word) for word in (
    "write give given provide make create following list describe explain generate suggest use based text sentence "
    "task please need want come include answer question input output example"
).split())


def judge(case: Case) -> Verdict:
    response, prompt = case.response, case.prompt
    if response.is_blank or "<nooutput>" in response.lowered or "<noinput>" in response.lowered:
        return 0.0, "no answer is given"
    foreign = why_not_english(prompt, "prompt") or why_not_english(response)
    if prompt.is_blank or foreign:
        return cannot_tell(foreign or "the row has no prompt")
    subject = prompt.specifics - TASK
    details = frozenset(word for part in prompt.paragraphs[1:] for word in part.specifics) - TASK
    runs = prompt.ngrams(3)
    used = set()
    for sentence in case.answer.sentences:
        if sentence.word_count < 3 or share(sentence.ngrams(3), runs) < 0.85:
            used |= sentence.specifics & subject
    if response.code_blocks:
        used |= response.specifics & subject
    fresh = case.answer.specifics - prompt.keywords
    items = len({item.lowered for item in response.bullets if item.specifics & fresh})
    if response.word_count <= 4 and not response.lstrip().startswith(("[", "<")):
        return (0.5 if response.keywords & subject else 0.42), f"a bare answer, hard to check: {response[:40]!r}"
    topic = saturate(len(used), 2)
    covered = ramp(len(used & details) / min(len(details), 12), 0, 0.8) if details else topic
    relevance = max(0.5 * topic + 0.5 * covered, 0.65 * ramp(items, 0, 4))
    worked = 0.55 + 0.45 * saturate(len(fresh) + 10 * bool(response.code_blocks), 4)
    echo = ramp(share(response.ngrams(3), runs), 0.7, 1.0)
    score = (0.25 + 0.75 * relevance) * worked * (1 - 0.5 * echo) + 0.08 * ramp(items, 1, 4)
    return clamp(score), f"works with {sorted(used)[:6]}; {covered:.0%} of the details; echo {echo:.0%}"
