"""The style is fluent even in its weakest passage: varied words, moderate sentences, no padding, standard capitals."""

from judgec.kit import Case, Verdict, cannot_tell, not_applicable, ramp, why_not_english

PADDING = frozenset("just really very basically actually essentially literally totally stuff things whatever um uh kinda gonna gotta lol maybe like".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    text = case.response.core
    sentences = [sentence for sentence in text.sentences[:200] if sentence.word_count]
    if not sentences:
        return not_applicable("the response holds no prose")
    # Each trait is taken at its worst, so that added text cannot dilute a fault.
    windows = [text.words[start:start + 40] for start in range(0, max(1, text.word_count - 39), 5)]
    variety = min(len(set(window)) / max(1, len(window)) for window in windows)
    padding = max(sum(word in PADDING for word in window) for window in windows)
    runs = [sum(s.word_count for s in sentences[start:start + 5]) / 5 for start in range(len(sentences) - 4) if all(s.endswith(".") for s in sentences[start:start + 5])]
    parts = {
        "word variety": 0.5 + 0.5 * ramp(variety, 0.45, 0.85),
        "sentence load": 0.15 + 0.85 * ramp(max(s.sentence_load for s in sentences), 95, 32),
        "flow": 0.15 + 0.85 * ramp(min(runs, default=7), 2, 7),
        "lack of padding": 0.2 + 0.8 * ramp(padding, 7, 1),
        "precision": 0.5 + 0.5 * ramp(text.vagueness, 0.5, 0.1),
        "capitals": 0.25 + 0.75 * ramp(sum(s.word_count for s in sentences if s[:1].islower()), 25, 0),
        "punctuation": 0.4 + 0.6 * ramp(text.count("!!") + text.count(",,") + text.count(" ,") + text.count("??"), 4, 0),
    }
    score = 1.0
    for value in parts.values():
        score *= value
    value, name = min((value, name) for name, value in parts.items())
    return score, f"weakest trait is {name} ({value:.2f}) in {text[:60]!r}"
