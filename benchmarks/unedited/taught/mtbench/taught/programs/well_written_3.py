"""The answer's content is carried by well-formed sentences of varied wording; empty sentences earn nothing."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(case.response)
    if foreign:
        return cannot_tell(foreign)
    listed = len(case.response.bullets) > 1 or sum(line.word_count <= 12 for line in case.response.lines) > 5
    formed, total, words = 0.0, 0.0, []
    for sentence in case.answer.sentences:
        anchored = sentence.specifics & case.prompt.specifics or sentence.numbers or sentence.names
        dense = len(sentence.specifics) >= max(5, 0.45 * sentence.word_count)
        if not sentence.words or not (anchored or dense):
            continue
        size = ramp(sentence.word_count, 65, 28) * (1.0 if listed else 0.2 + 0.8 * ramp(sentence.word_count, 2, 7))
        shouting = sum(word.isupper() and len(word) > 3 for word in sentence.split()) / sentence.word_count
        closed = listed or sentence.rstrip("\"'”’)").endswith((".", "!", "?", ":"))
        tidy = 0.5 if " ," in sentence or "!!" in sentence or sentence[0].islower() else 1.0
        weight = 1 + len(sentence.specifics)
        formed += weight * size * tidy * (1.0 if closed else 0.6) * ramp(shouting, 0.6, 0.1)
        total += weight
        words += [word for word in sentence.words if word.isalpha()]
    if not total:
        if case.response.code_blocks or case.response.is_json:
            return 0.7, "code or data, with no prose to fault"
        return (0.7 if case.response.word_count <= 3 and case.substance and not case.response.headings else 0.1), "no sentence carries content"
    windows = [words[start:start + 30] for start in range(0, max(1, len(words) - 20), 10)]
    variety = sum(len(set(window)) / len(window) if window else 1.0 for window in windows) / len(windows)
    score = formed / total * (0.3 + 0.7 * ramp(variety, 0.45, 0.88)) * (1 - 0.7 * ramp(case.response.core.vagueness, 0.25, 0.6))
    return score, f"{formed / total:.0%} well formed, word variety {variety:.2f}"
