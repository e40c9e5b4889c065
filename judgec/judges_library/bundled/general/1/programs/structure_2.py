"""The text is cut into real units, with no hollow sections, split-up sentences or undivided runs."""

from judgec.kit import STOPWORDS, Case, Verdict, ramp, saturate


def judge(case: Case) -> Verdict:
    text = case.response
    if not text:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    faults = []
    if text.headings:
        body = text.core.word_count - sum(len(heading.split()) for heading in text.headings) + 30 * len(text.code_blocks)
        room = max(body / 15, len(text.bullets) / 3) / len(text.headings)
        faults.append((0.85 * ramp(room, 1.0, 0.1), f"little under headings such as {text.headings[0]!r}"))
    scraps = [item for item in text.bullets if item.words and item[0].islower() and item.word_count < 5 and item.words[0] in STOPWORDS]
    if scraps:
        faults.append((0.8 * len(scraps) / len(text.bullets), f"fragment as a list item: {scraps[0]!r}"))
    for s in text.core.sentences:
        run = s.word_count / (1 + s.count(",") + s.count(";") + s.count("|"))
        glue = sum(word in STOPWORDS for word in s.words) / max(1, s.word_count)
        if run > 26 or (run > 9 and glue < 0.06):
            faults.append((0.7 if glue < 0.06 else 0.8 * ramp(run, 24, 45), f"undivided run: {s[:50]!r}"))
    for line in text.core.lines:
        if line.word_count > 110:
            faults.append((0.8 * ramp(line.word_count, 100, 320), f"block of {line.word_count} words"))
    score = 0.65 + 0.35 * saturate(len(case.answer.specifics) + 5 * bool(text.code_blocks), 5)
    for cost, _ in sorted(faults, reverse=True)[:3]:
        score *= 1 - cost
    return score, max(faults)[1] if faults else "units are well sized"
