"""The answer makes many distinct points, each a sentence dense with details not given before."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    seen, points, best = set(case.prompt.keywords), 0.0, (0.0, "")
    for sentence in case.answer.sentences[:200]:
        new = sentence.specifics - seen
        seen |= new
        density = len(new) / max(1, sentence.word_count)
        value = ramp(len(new), 1, 10) * ramp(density, 0.05, 0.4) * ramp(sentence.vagueness, 0.7, 0.15)
        points += value
        best = max(best, (value, str(sentence)))
    code_lines = {line.strip() for block in case.response.code_blocks for line in block.code.splitlines() if len(line.strip()) > 8}
    points += min(len(code_lines) / 4, case.substance / 10)
    return saturate(points, 3.5), f"about {points:.1f} informative points; the fullest is {best[1][:80]!r}"
