"""Each new sentence picks up a term from the sentences just before it, or at least from the prompt."""

from judgec.kit import Case, Verdict, saturate

BACK = frozenset("it its this these they he she his her their them".split())


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.specifics]
    if len(sentences) < 2:
        return (0.5 if case.response.code_blocks else 0.6 * saturate(len(case.answer.specifics), 2)), "no sentences to link"
    seen, links = set(sentences[0].specifics), []
    for index in range(1, len(sentences)):
        s = sentences[index]
        near = {term for earlier in sentences[max(0, index - 2):index] for term in earlier.specifics}
        tie = 0.9 * saturate(len(s.specifics & near), 0.4)
        tie = max(tie, 0.55 * bool(s.specifics & (seen | case.prompt.specifics)), 0.3 * bool(BACK & set(s.words[:3])))
        links.append((tie * saturate(len(s.specifics - seen), 0.2), s))
        seen |= s.specifics
    mean = sum(tie for tie, _ in links) / len(links)
    return 0.05 + 0.95 * mean**0.8, f"mean link {mean:.2f}; loosest: {min(links)[1][:80]!r}"
