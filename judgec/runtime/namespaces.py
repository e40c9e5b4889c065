"""The curated stand-ins for modules and builtins that programs run with. Only workers load this."""

import builtins
import importlib
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from types import ModuleType, NoneType, SimpleNamespace
from typing import Any

from judgec.runtime import allowed
from judgec.runtime.protocol import CAUGHT_HOOK

# The standard library imports these on first use, which would fail once the worker is locked.
_LATE_IMPORTS = (
    "heapq",
    "unicodedata",
    "encodings.ascii",
    "encodings.latin_1",
    "encodings.cp1252",
    "encodings.utf_16",
    "encodings.unicode_escape",
    # Arithmetic on very long integers.
    *(["_pylong"] if sys.version_info >= (3, 12) else []),
)
_PLAIN_TYPES = (bool, int, float, str, list, tuple, dict, set, frozenset, NoneType)


def load_modules(names: Iterable[str], search_path: list[str]) -> dict[str, SimpleNamespace]:
    """Real modules lead to other modules through their attributes, so programs get only these copies."""
    for name in _LATE_IMPORTS:
        importlib.import_module(name)
    # Foreign programs pass patterns as strings, hundreds to a case; the cache of `re` is smaller, and slower.
    vars(re)["_compile"] = lru_cache(8192)(vars(re)["_compile"])
    modules = {name: _curate(name, search_path) for name in {*names, "judgec.kit"} - {"judgec"}}
    return modules | {"judgec": SimpleNamespace(kit=modules["judgec.kit"])}


def load_codecs() -> None:
    """All of them, as a program may compute a codec's name."""
    import encodings
    import pkgutil

    for codec in pkgutil.iter_modules(encodings.__path__):
        with suppress(ImportError):  # Some are for one system only.
            importlib.import_module(f"encodings.{codec.name}")


def make_builtins(modules: dict[str, SimpleNamespace], on_caught: Callable[[bool], None]) -> dict[str, Any]:
    def import_curated(name: str, _globals: Any = None, _locals: Any = None, names: Any = (), _level: int = 0) -> Any:
        # C code imports through here too, and then takes the real module from sys.modules itself.
        return modules.get(name if names else name.partition(".")[0])

    real = {name: getattr(builtins, name) for name in allowed.BUILTINS}
    return real | {"__import__": import_curated, "print": _print_nothing, "type": _plain_type, CAUGHT_HOOK: on_caught}


def _curate(name: str, search_path: list[str]) -> SimpleNamespace:
    if name == "typing":
        # Annotations are never evaluated; anything subscriptable will do for an alias.
        return SimpleNamespace(**dict.fromkeys(allowed.exports(name), tuple))
    module = _offline_textstat(search_path) if name == "textstat" else importlib.import_module(name)
    return SimpleNamespace(**{export: getattr(module, export) for export in allowed.exports(name)})


def _offline_textstat(search_path: list[str]) -> ModuleType:
    """textstat downloads a dictionary through NLTK. Given none, it counts syllables with pyphen."""
    nltk = sys.modules["nltk"] = ModuleType("nltk")
    vars(nltk).update(data=SimpleNamespace(find=str), corpus=SimpleNamespace(cmudict=SimpleNamespace(dict=dict)))
    sys.path += search_path
    module = importlib.import_module("textstat")
    for name in allowed.exports("textstat"):
        getattr(module, name)("Every formula reads its word lists now, before the lock.")
    return module


def _print_nothing(*_values: object, **_options: object) -> None:
    """A forgotten debugging line is harmless."""


def _plain_type(value: object) -> type:
    """`type` for data only: the real one also makes classes and leads to the function type."""
    for plain in _PLAIN_TYPES:
        if isinstance(value, plain):
            return plain
    raise TypeError("type() works on plain data only; use isinstance()")
