"""Work that waits until somebody asks for it."""

import re
import sys
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from typing import Any, ClassVar, Generic, ParamSpec, Self, TypeVar, overload

T = TypeVar("T")
P = ParamSpec("P")

_MAX_REMEMBERED_WORDS = 50_000
_LONGEST_REMEMBERED_WORD = 40


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A pattern compiled at first use, so that a new process pays only for those it needs."""
    return re.compile(source)


class Late:
    """A module that is slow to load, so it waits until a case needs it. A locked worker can load nothing: it reports
    what it has `missed`, and is replaced by one that loads that first."""

    NAMES: ClassVar[set[str]] = set()
    missed: ClassVar[set[str]] = set()
    is_locked = False

    def __init__(self, name: str) -> None:
        self._name = name
        self.NAMES.add(name)

    def load(self) -> Any:
        if Late.is_locked and self._name not in sys.modules:
            Late.missed.add(self._name)
            raise ImportError(self._name)
        return sys.modules.get(self._name) or import_module(self._name)


Algebra = Late("judgec.kit.answers.algebra")
Locales = Late("judgec.kit.locales")
Schemas = Late("judgec.kit.constraints.schemas")
Parsers = Late("judgec.kit.constraints.parsers")


class lazy(Generic[T]):
    """`functools.cached_property` without the lock that Python 3.11 takes on every first read."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self._name = compute.__name__
        self.__doc__ = compute.__doc__
        self.__wrapped__ = compute

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> "T | Self":
        if instance is None:
            return self
        value = instance.__dict__[self._name] = self._compute(instance)
        return value


def once_per_text(compute: Callable[P, T]) -> Callable[P, T]:
    """Keeps the result on the `Text`, so that a prompt is read once for all programs and all its responses."""
    name = f"_{compute.__name__}"

    @wraps(compute)
    def remembered(*given: P.args, **named: P.kwargs) -> T:
        (text,) = given or named.values()
        known: dict[str, T] = getattr(text, "__dict__", {})
        if name not in known:
            known[name] = compute(*given, **named)
        return known[name]

    return remembered


class WordCache(dict[str, T]):
    """A bounded memo of a pure function of one word; `map(cache.__getitem__, words)` runs at C speed."""

    def __init__(self, compute: Callable[[str], T]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> T:
        value = self._compute(word)
        if len(word) <= _LONGEST_REMEMBERED_WORD:
            if len(self) >= _MAX_REMEMBERED_WORDS:
                self.clear()
            self[word] = value
        return value
