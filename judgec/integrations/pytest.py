"""Assertions for pytest, or any other test runner, whose failures show the judge's reasons."""

from typing import Any

from judgec.integrations.hosting import JudgeLike, as_judge, asserted
from judgec.spec.errors import JudgecError
from judgec.spec.results import Score

_SHOWN = 300


def assert_passes(
    judge: JudgeLike,
    response: str,
    *,
    threshold: float | None = None,
    allow_unchecked: bool = False,
    allow_unscored: bool = False,
    **case: Any,
) -> Score:
    """Fails below `threshold` (by default the judge's pass mark), on a broken or unchecked rule, and on an abstention.

    A criterion whose programs cannot tell counts as 0, unless `allow_unscored`. `case` goes to `Judge.score`.
    A judge that fails raises JudgecError instead, so that `xfail(raises=AssertionError)` cannot hide it.
    """
    __tracebackhide__ = True
    loaded = as_judge(judge)
    result = loaded.score(response, reasons=True, **case)
    passes, reason = asserted(loaded, result, threshold, allow_unchecked=allow_unchecked, allow_unscored=allow_unscored)
    if passes:
        return result
    text = str(response)
    shown = repr(text[:_SHOWN]) + ("..." if len(text) > _SHOWN else "")
    message = f"{reason}\nResponse: {shown}"
    raise JudgecError(message) if result.status == "error" else AssertionError(message)
