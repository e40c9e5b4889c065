"""The first sentence sets the topic, and each later one picks up something said or carries the source's story on."""

from judgec.kit import Case, Verdict, closest_sentence, ramp, saturate, share


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    text = case.response.core
    sentences = [s for s in text.sentences if s.specifics and not s.endswith(":")]
    if not sentences:
        return 0.0, "no sentences with content"
    index = {str(s): i for i, s in enumerate(case.source.sentences)}
    matches = [closest_sentence(s, case.source) for s in sentences]
    places = [index.get(str(match)) if match else None for match in matches]
    lead = {term for s in case.source.sentences[:2] for term in s.specifics}
    opening = saturate(len(sentences[0].specifics & lead if lead else sentences[0].specifics), 1.5)
    seen, links = set(sentences[0].specifics), []
    for i in range(1, len(sentences)):
        terms = sentences[i].specifics
        tie = saturate(len(terms & sentences[i - 1].specifics) + len(terms & seen), 1.5)
        onward = 0.0
        if places[i] is not None and places[i - 1] is not None:
            step = places[i] - places[i - 1]
            onward = 0.8 / (1 + 0.15 * max(0, step - 1)) if step >= 0 else 0.0
            tie *= 1.0 if step >= 0 else 0.5
        fresh = ramp(share(terms, seen), 1.0, 0.6)
        links.append(((1 - (1 - tie) * (1 - onward)) * fresh * ramp(len(terms), 0, 4), str(sentences[i])))
        seen.update(terms)
    if not links:
        return 0.85 * opening, f"a single sentence: {sentences[0][:80]!r}"
    flow = sum(link for link, _ in links) / len(links)
    return 0.35 * opening + 0.65 * flow, f"weakest transition is into {min(links)[1][:80]!r}"
