"""A compiler for evaluation rubrics: `compile` a rubric or `load` a judge, then `.score()`, `.compare()`, `.rank()`."""

import importlib

# Not from `typing`: every worker imports this file, and must start quickly.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from judgec.compiler.api import compile
    from judgec.judges_library.search import load
    from judgec.judging.judge import Judge
    from judgec.runtime.sandbox import Limits
    from judgec.spec.errors import JudgecError, JudgecWarning, WaitingForReplies
    from judgec.spec.results import Comparison, Ranking, Score

__all__ = [
    "Comparison",
    "Judge",
    "JudgecError",
    "JudgecWarning",
    "Limits",
    "Ranking",
    "Score",
    "WaitingForReplies",
    "compile",
    "load",
]

_HOMES = {
    "compiler.api": ("compile",),
    "judges_library.search": ("load",),
    "judging.judge": ("Judge",),
    "runtime.sandbox": ("Limits",),
    "spec.errors": ("JudgecError", "JudgecWarning", "WaitingForReplies"),
    "spec.results": ("Comparison", "Ranking", "Score"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"judgec.{module}"), name)
    raise AttributeError(f"module 'judgec' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
