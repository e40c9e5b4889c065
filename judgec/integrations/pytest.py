"""Assertions for pytest, or any other test runner, whose failures show the judge's reasons."""

from typing import Any

from judgec.integrations.hosting import JudgeLike, as_judge, explain
from judgec.spec.errors import JudgecError
from judgec.spec.results import Score

_SHOWN = 300


def assert_passes(
    judge: JudgeLike, response: str, *, threshold: float = 0.5, allow_unchecked: bool = False, **case: Any
) -> Score:
    """Fails below `threshold`, on a broken or unchecked rule, and on an abstention. `case` goes to `Judge.score`.

    A judge that fails raises JudgecError instead, so that `xfail(raises=AssertionError)` cannot hide it.
    """
    __tracebackhide__ = True
    loaded = as_judge(judge)
    result = loaded.score(response, reasons=True, **case)
    if result.passes(threshold, allow_unchecked=allow_unchecked):
        return result
    text = str(response)
    shown = repr(text[:_SHOWN]) + ("..." if len(text) > _SHOWN else "")
    message = f"{explain(loaded, result, threshold, allow_unchecked=allow_unchecked)}\nResponse: {shown}"
    raise JudgecError(message) if result.status == "error" else AssertionError(message)
