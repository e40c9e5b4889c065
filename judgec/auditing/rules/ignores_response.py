from collections.abc import Iterator

import libcst as cst

from judgec.auditing.findings import Check, Finding
from judgec.auditing.rules.base import Rule, name_of, program, walk

# A conversation holds the response, and `actions` is the module whose rules read it.
_READS = ("response", "answer", "turns", "tool_calls", "actions")


class IgnoresResponse(Rule):
    CHECK = Check(
        "S105",
        "error",
        "never reads the response",
        "A program that does not look at the response gives every answer to a prompt the same score.",
        "Compute the score from `case.response` or `case.answer`.",
    )
    VALID = (
        program("return float(bool(case.response))"),
        program("return float(not case.tool_calls)"),
        program("return _length(case)", top="def _length(row):\n    return min(1, row.answer.word_count / 50)"),
    )
    INVALID = (
        program("return float(bool(case.prompt))"),
        program("response = case.reference", "return float(bool(response))"),
        program("return judging_function('', case.response)", top="def judging_function(query, text):\n    return 1"),
    )

    def findings(self) -> Iterator[Finding]:
        is_read = any(name_of(node) in _READS for node in self.source.all(cst.Attribute))
        for function in self.source.all(cst.FunctionDef):
            parameters = function.params.params
            if function.name.value == "judging_function" and len(parameters) > 1:
                is_ignored = parameters[1].name.value not in {name.value for name in walk(function.body, cst.Name)}
            else:
                is_ignored = function.name.value == "judge" and not is_read
            if is_ignored:
                yield self.at(function.name, "This never reads the response.")
