"""The summary opens near the source's start and follows its order, in full sentences rather than scraps."""

from judgec.kit import Case, Verdict, closest_sentence, ramp


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    passages = case.source.sentences
    if not passages:
        return None
    index = {str(s): i for i, s in enumerate(passages)}
    text = case.response.core
    sentences = [s for s in text.sentences if s.keywords and not s.endswith(":")]
    if not sentences:
        return 0.0, "no sentences with content"
    places = []
    for sentence in sentences:
        match = closest_sentence(sentence, case.source)
        if match is not None:
            places.append(index.get(str(match), 0))
    if not places:
        return 0.2, "no sentence can be placed in the source"
    steps = [b - a for a, b in zip(places, places[1:]) if a != b]
    order = sum(step > 0 for step in steps) / len(steps) if steps else 0.85
    opening = 1 - places[0] / len(passages)
    fullness = sum(ramp(len(s.specifics), 1, 7) for s in sentences) / len(sentences)
    score = (0.65 * order ** 2 + 0.35 * opening) * (0.4 + 0.6 * fullness) * (1 - text.repetition)
    return score, f"source sentences are used in the order {[place + 1 for place in places[:12]]}"
