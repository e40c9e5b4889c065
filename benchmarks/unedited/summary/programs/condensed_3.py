"""The summary leaves most of the source's material out, and spends few words on what it keeps."""

from judgec.kit import Case, Verdict, ramp, share


def judge(case: Case) -> Verdict:
    text, source = case.response, case.source
    if not text.words:
        return 0.0, "empty response"
    points = [sentence for sentence in source.sentences if sentence.keywords]
    if not points:
        return None
    retold = sum(share(point.keywords, text.keywords) ** 2 for point in points) / len(points)
    bulk = max(len(text.stems) / max(1, len(source.stems)), 0.8 * text.word_count / source.word_count)
    worth = text.word_count * len(points) / source.word_count
    substance = ramp(len(text.core.specifics & source.keywords), 0, 4)
    score = ramp(bulk, 1.0, 0.05) * (1 - 0.7 * retold) * substance
    return score, f"as long as {worth:.1f} of the source's {len(points)} sentences; retells {retold:.0%} of them"
