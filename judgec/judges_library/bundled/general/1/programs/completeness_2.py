"""The response makes several separate points on the subject, each dense with new detail such as figures, names or code."""

from judgec.kit import Case, Text, Verdict, ramp, saturate

GENERAL = Text("thing way subject topic side situation factor aspect worth remember explore consider depend need people "
               "different little better best good help work use give enough information answer point view matter").keywords


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    items = {item.words for item in case.response.bullets}
    code = [line for block in case.response.code_blocks for line in Text(block.code).lines]
    prose = [s for s in case.answer.sentences
             if s.words in items or s.word_count < 4 or not s[-1].isalnum() or len(s.stems) <= 0.7 * s.word_count]
    seen, figures = set(case.prompt.keywords - GENERAL), set(case.prompt.numbers)
    tied, loose, best = 0.0, 0.0, (0.0, "")
    for at, part in enumerate([*prose, *code]):
        fresh = part.specifics - seen - GENERAL
        hard = min(2, len(fresh), len(part.numbers - figures) + len(part.names - case.prompt.vocabulary))
        value = 2 * saturate(len(fresh) + hard, 6) * ramp(len(fresh) / max(1, part.word_count), 0.1, 0.4)
        if not at or at >= len(prose) or hard or part.words in items or part.specifics & seen:
            tied += value
            seen |= fresh
            figures |= part.numbers
            best = max(best, (value, part[:80]))
        else:
            loose += value
    # Points with no visible tie can only add to substance that is already there.
    points = tied + min(loose, 0.3 * tied)
    return saturate(points, 1.8), f"{points:.1f} informative points; fullest: {best[1]!r}"
