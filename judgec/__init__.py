"""A compiler for evaluation rubrics: `compile` a rubric or `load` a judge, then `run`, `fit`, `evaluate` or `gate`."""

import importlib

# Not from `typing`: every worker imports this file, and must start quickly.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from judgec.api.asking import ask
    from judgec.api.auditing import audit
    from judgec.api.compiling import compile
    from judgec.api.evaluating import evaluate
    from judgec.api.fitting import fit
    from judgec.api.gating import gate
    from judgec.api.running import run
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
    "ask",
    "audit",
    "compile",
    "evaluate",
    "fit",
    "gate",
    "load",
    "run",
]

_HOMES = {
    "api.asking": ("ask",),
    "api.auditing": ("audit",),
    "api.compiling": ("compile",),
    "api.evaluating": ("evaluate",),
    "api.fitting": ("fit",),
    "api.gating": ("gate",),
    "api.running": ("run",),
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
