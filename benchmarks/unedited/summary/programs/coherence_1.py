"""The summary's sentences follow the order in which the source tells things."""

from judgec.kit import Case, Verdict, closest_sentence, saturate


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty response"
    if not source:
        return None
    position = {sentence: index for index, sentence in enumerate(source.sentences)}
    matches = (closest_sentence(sentence, source) for sentence in summary.sentences)
    places = [position[match] for match in matches if match in position]
    if not places:
        return 0.0, "no sentence follows the source"
    steps = [after - before for before, after in zip(places, places[1:]) if after != before]
    backward = sum(step < 0 for step in steps)
    order = 1 - backward / len(steps) if steps else 0.8
    opening = 1 / (1 + (places[0] - min(places)) / 2)
    substance = saturate(len(summary.specifics & source.keywords), 2)
    score = (0.1 + 0.9 * order) * (0.4 + 0.6 * opening) * substance * (1 - summary.repetition)
    return score, f"sentences follow source positions {places[:12]}; {backward} step back"
