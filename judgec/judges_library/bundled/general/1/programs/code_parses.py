"""Every code block in a language that can be checked parses."""

from judgec.kit import Case, Verdict, code_parses


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    checked = 0
    for block in case.response.code_blocks:
        parses = code_parses(block)
        if parses is False:
            return 0.0, f"{block.language or 'unnamed'} block does not parse: {block.code[:80]!r}"
        if parses:
            checked += 1
    return 1.0, f"all {checked} checkable code blocks parse" if checked else "no checkable code"
