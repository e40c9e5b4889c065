"""Even the weakest sentences are of a comfortable length, use plain words and are properly opened and closed."""

from judgec.kit import Case, Verdict, ramp, saturate

DANGLING = frozenset("the a an of if and or but because who whose than".split())


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    text = case.response.core
    sentences = [s for s in dict.fromkeys(text.sentences) if s.words]
    if not sentences:
        return (0.5 if case.response.code_blocks else 0.0), "no prose to read"
    labels = {item.core.words for item in case.response.bullets} | {tuple(h.lower().split()) for h in case.response.headings}
    marks = []
    for s in sentences:
        size, label = s.word_count, s.words in labels or s.endswith(":")
        mark = (1.0 if label else 0.5 + 0.5 * ramp(size, 0, 4)) * ramp(size, 75, 16)
        mark *= 1 - 0.85 * ramp(sum(len(word) >= 12 for word in s.words) / size, 0.08, 0.45)
        mark *= 0.75 + 0.25 * ramp(s.reading_ease, 0, 90)
        mark *= 0.6 if s[0].islower() and not label else 1.0
        mark *= 1.0 if label or s.rstrip("\"')”’").endswith((".", "!", "?")) else 0.8
        mark *= 0.15 if s.words[-1] in DANGLING and not s.endswith((":", "A.")) else 1.0
        marks.append((mark, s))
    # The weakest sentences set the score, so that adding fluent ones cannot hide them.
    marks.sort()
    weakest = marks[:1 + len(marks) // 12]
    form = sum(mark for mark, _ in weakest) / len(weakest)
    return form * saturate(len(case.answer.specifics), 0.3), f"weakest sentence ({marks[0][0]:.2f}): {marks[0][1][:80]!r}"
