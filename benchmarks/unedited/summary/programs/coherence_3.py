"""Each sentence picks up the one before, by a shared word, a pronoun or by what is next in the source."""

from judgec.kit import Case, Verdict, overlap, ramp, saturate

ANAPHORS = frozenset("he she it they his her its their them this these both".split())


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    sentences = [sentence for sentence in summary.sentences if sentence.specifics]
    if not sentences:
        return 0.0, "no content"
    if not summary.is_english:
        return None
    seen, follows = set(), {}
    for before, after in zip(source.sentences, source.sentences[1:]):
        for word in before.specifics - seen:
            follows[word] = after.specifics - before.specifics
        seen.update(before.specifics)
    joins = []
    for before, after in zip(sentences, sentences[1:]):
        shared = saturate(len(before.specifics & after.specifics), 1)
        expected = {word for key in before.specifics for word in follows.get(key, ())}
        onward = saturate(len((after.specifics - before.specifics) & expected), 1)
        pronoun = bool(ANAPHORS.intersection(after.words[:2]))
        link = 1 - 0.85 * (1 - 0.6 * shared) * (1 - onward) * (1 - 0.3 * pronoun)
        joins.append((link * ramp(overlap(before.specifics, after.specifics), 1, 0.5), after))
    flow = sum(value for value, _ in joins) / len(joins) if joins else 0.55
    dangling = bool((ANAPHORS - {"this"}).intersection(sentences[0].words[:2]))
    sets_scene = any(sentences[0].specifics & lead.specifics for lead in source.sentences[:2]) or not source
    score = flow * (0.4 if dangling else 1) * (1 if sets_scene else 0.5) * saturate(len(summary.specifics), 1.5)
    return score, f"opens with {sentences[0][:50]!r}" + (f"; weakest join: {min(joins)[1][:70]!r}" if joins else "")
