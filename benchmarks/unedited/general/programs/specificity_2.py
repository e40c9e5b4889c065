"""Most sentences are pinned down by a particular: a figure, a name, code or several exact terms."""

from judgec.kit import Case, Phrases, Text, Verdict, ramp, saturate

LOOSE = Phrases("various", "things", "something", "somehow", "aspects", "factors", "appropriate", "suitable", "generally",
                "approach", "practices", "ways", "certain", "many", "some", "good", "nice", "usual", "relevant", "effective")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    seen, marks = set(case.prompt.keywords), []
    anchors_seen = set(case.prompt.vocabulary | case.prompt.numbers)
    for sentence in case.answer.sentences:
        anchors = (sentence.numbers | sentence.names) - anchors_seen
        loose = LOOSE.count(sentence)
        exact = max(0, len(sentence.specifics - seen) - 2 * loose)
        mark = saturate(len(anchors) + 0.18 * exact, 0.7) * (0.3 + 0.7 * ramp(sentence.vagueness, 0.7, 0.1)) * 0.85 ** loose
        marks.append((mark, str(sentence)))
        seen |= sentence.specifics
        anchors_seen |= anchors
    for block in case.response.code_blocks:
        new = Text(block.code).specifics - seen
        marks.append((saturate(len(new), 2), block.code))
        seen |= new
    if not marks:
        return 0.0, "says nothing of its own"
    score = sum(mark for mark, _ in marks) / len(marks) * (0.7 + 0.3 * saturate(case.substance, 6))
    return score, f"most concrete: {max(marks)[1][:60]!r}; least: {min(marks)[1][:60]!r}"
