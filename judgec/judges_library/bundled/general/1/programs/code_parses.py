"""Every code block in a language that can be checked parses."""

from judgec.kit import Case, Verdict, code_parses


def judge(case: Case) -> Verdict:
    if not case.response.is_english:
        return None
    if case.response.is_blank:
        return 0.0, "empty"
    for block in case.response.code_blocks:
        if code_parses(block) is False:
            return 0.0, f"does not parse: {block.code[:80]!r}"
    return 1.0
