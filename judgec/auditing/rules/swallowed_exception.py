from collections.abc import Iterator

import libcst as cst

from judgec.auditing.findings import Check, Finding
from judgec.auditing.rules.base import Rule, program, walk

_ATTEMPT = ("try:", "    return 1 / len(case.response)")


def swallows(handler: cst.ExceptHandler) -> bool:
    """Whether a handler catches everything and does not end by raising."""
    caught = {name.value for name in walk(handler.type, cst.Name)} if handler.type else {"Exception"}
    last = handler.body.body[-1]
    last = last.body[-1] if isinstance(last, cst.SimpleStatementLine) else last
    always_raises = isinstance(last, cst.Raise) and not walk(handler.body, cst.Return)
    return bool(caught & {"Exception", "BaseException"}) and not always_raises


class SwallowedException(Rule):
    CHECK = Check(
        "S102",
        "warning",
        "swallowed exception",
        "A blanket `except` turns every bug into a plausible score, and nobody learns that the program is broken.",
        "Catch only the error you expect, or let it surface. Return None to abstain.",
    )
    VALID = (
        program(*_ATTEMPT, "except ZeroDivisionError:", "    return None"),
        program(*_ATTEMPT, "except Exception:", "    raise"),
    )
    INVALID = (
        program(*_ATTEMPT, "except Exception:", "    return 0.5"),
        program(*_ATTEMPT, "except:", "    pass"),
        program(*_ATTEMPT, "except (ValueError, BaseException) as error: return None"),
    )

    def findings(self) -> Iterator[Finding]:
        for handler in filter(swallows, self.source.all(cst.ExceptHandler)):
            yield self.at(handler, "This catches every error and hides it.")
        for block in self.source.all(cst.Finally):
            for statement in walk(block, cst.Return):
                yield self.at(statement, "A `return` in `finally` discards any error.")
