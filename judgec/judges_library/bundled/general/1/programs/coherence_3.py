"""Few sentences jump to an unrelated subject, least of all ones that claim to follow from what came before."""

from collections import Counter

from judgec.kit import Case, Phrases, Text, Verdict, ramp, saturate

INFERENCE = Phrases("therefore", "thus", "hence", "as a result", "this is why", "consequently", "however", "it follows")


def is_heap(s: Text) -> bool:
    return s.word_count >= 5 and s[-1].isalnum() and len(s.stems) > 0.6 * s.word_count


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    titles = {Text(heading).words for heading in case.response.headings}
    sentences = [s for s in case.answer.sentences if s.specifics and s.words not in titles and not is_heap(s)]
    if len(sentences) < 2:
        content = sum(len(s.specifics) for s in sentences) + len(case.response.bullets)
        return (0.5 if case.response.code_blocks else 0.6 * saturate(content, 2)), "no sentences to link"
    roots = [{term[:5] for term in s.specifics} for s in sentences]
    uses = Counter(term for terms in roots for term in terms)
    topic = {term[:5] for term in case.prompt.specifics}
    jumps = []
    for index in range(1, len(sentences)):
        s, terms = sentences[index], roots[index]
        anchors = sum(1.0 if t in roots[index - 1] else 0.6 if uses[t] > 1 or t in topic else 0.0 for t in terms)
        weight = 1.6 if not anchors and INFERENCE.count(s) else 0.9
        jumps.append(((1 - saturate(anchors, 0.35)) * weight, s))
    drift = sum(gap for gap, _ in jumps) / len(jumps)
    score = ramp(drift, 1.1, 0.0) * saturate(len(uses), 1) * ramp(case.response.core.repetition, 0.8, 0.05)
    return score, f"drift {drift:.2f}; biggest jump: {max(jumps)[1][:80]!r}"
