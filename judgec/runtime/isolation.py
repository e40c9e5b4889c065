"""Loading a program so that nothing it does on one case can reach the next."""

import gc
import re
from collections.abc import Callable
from types import BuiltinFunctionType, CodeType, FunctionType, NoneType, SimpleNamespace
from typing import Any

from judgec.kit import Case, Phrases

Judge = Callable[[Case], Any]

_IMMUTABLE = (str, bytes, int, float, NoneType, range, re.Pattern, Phrases, type, SimpleNamespace)


def load_program(code: CodeType, rebinds_globals: bool, builtins: dict[str, Any], offered: set[int]) -> Judge:
    """A program whose globals cannot change is loaded once; any other is loaded afresh for every case.

    `offered` holds the ids of the values that programs can import.
    """

    def execute() -> dict[str, Any]:
        namespace: dict[str, Any] = {"__builtins__": builtins, "__name__": "judge"}
        exec(code, namespace)
        return namespace

    def judge_afresh(case: Case) -> Any:
        namespace = execute()
        try:
            return namespace["judge"](case)
        finally:
            # Functions and their globals form a cycle, which would hold the memory into other programs' turns.
            namespace.clear()

    def is_immutable(value: object) -> bool:
        if isinstance(value, _IMMUTABLE) or id(value) in offered:
            return True
        if isinstance(value, tuple | frozenset):
            return all(map(is_immutable, value))
        if isinstance(value, FunctionType):
            defaults = (*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values())
            return value.__closure__ is None and is_immutable(defaults)
        if isinstance(value, BuiltinFunctionType):
            return is_immutable(value.__self__)
        return type(value).__module__.startswith("judgec.kit") and all(map(is_immutable, gc.get_referents(value)))

    loaded = execute()
    if not callable(loaded.get("judge")):
        raise TypeError("there is no `judge` function at the top level")
    if rebinds_globals or not all(is_immutable(value) for name, value in loaded.items() if name != "__builtins__"):
        loaded.clear()
        return judge_afresh
    judge: Judge = loaded["judge"]
    return judge
