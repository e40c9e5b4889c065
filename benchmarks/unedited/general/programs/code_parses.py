"""Every fenced code block that can be checked parses."""

import re

from judgec.kit import Case, CodeBlock, Verdict, code_parses

PYTHON = re.compile(r"^(?:def \w+\(|from [\w.]+ import \w|for \w+ in range\()", re.M)
JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]+"\s*:')
SCRIPT = re.compile(r"^(?:function \w+\(|(?:const|let|var) \w+ = )", re.M)


def language_of(block: CodeBlock) -> str:
    if block.language or ">>>" in block.code:
        return block.language
    if PYTHON.search(block.code):
        return "python"
    if SCRIPT.search(block.code):
        return "javascript"
    return "json" if JSON.match(block.code) else ""


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    for block in case.response.code_blocks:
        language = language_of(block)
        if code_parses(CodeBlock(language, block.code, block.closed)) is False:
            # An unlabelled block that looks like JSON may be a Python literal.
            if not block.language and language == "json" and code_parses(CodeBlock("python", block.code, block.closed)):
                continue
            return 0.0, f"{language} block does not parse: {block.code[:70]!r}"
    return 1.0, f"no syntax error found in {len(case.response.code_blocks)} code blocks"
