"""Every code block in a language that can be checked parses."""

from judgec.kit import Case, Verdict, cannot_tell, code_parses, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    for block in case.response.code_blocks:
        if code_parses(block) is False:
            return 0.0, f"does not parse: {block.code[:80]!r}"
    return 1.0
