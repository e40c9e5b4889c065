"""The kit's reference, generated from the kit itself: what a model reads, and what `judgec kit` prints."""

import importlib
import inspect
import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

from judgec.kit.lazy import lazy
from judgec.runtime import allowed


def kit_reference(*modules: str) -> str:
    sections = [f"## {name}\n\n" + "\n".join(_entries(name)) for name in modules or allowed.KIT_MODULES]
    others = ", ".join(sorted(allowed.MODULE_NAMES - {*allowed.KIT_MODULES, "judgec"}))
    return "\n\n".join([*sections, f"## Other modules\n\nThe pure functions of: {others}."]) + "\n"


def _entries(module_name: str) -> Iterator[str]:
    module = importlib.import_module(module_name)
    values = {name: getattr(module, name) for name in module.__all__}
    for name, value in sorted(values.items(), key=lambda item: not inspect.isclass(item[1])):
        if inspect.isclass(value):
            yield from _class_entries(
                name, value, with_members=module_name == "judgec.kit" or name in ("Constraint", "ActionRule")
            )
        elif inspect.isfunction(value):
            yield f"- `{name}{_signature(value)}`: {_doc(value)}"
        else:
            yield f"- `{name}`: {_short(value) if name == 'Verdict' else f'a {type(value).__name__}'}"


def _class_entries(name: str, cls: type, *, with_members: bool) -> Iterator[str]:
    is_built_by_programs = (
        (issubclass(cls, tuple) and name != "Gist") or is_dataclass(cls) or name == "Phrases"
    ) and name != "ActionRule"
    yield f"- `{name}{_signature(cls) if is_built_by_programs else ''}`: {_doc(cls)}"
    for member, value in vars(cls).items() if with_members else ():
        if member.startswith("_"):
            continue
        if isinstance(value, lazy):
            yield f"  - `.{member}: {_short(value.__wrapped__.__annotations__['return'])}`: {_doc(value)}"
        elif inspect.isfunction(value):
            yield f"  - `.{member}{_signature(value)}`: {_doc(value)}"


def _signature(function: Any) -> str:
    return _short(inspect.signature(function)).replace("(self, ", "(").replace("(self)", "()").removesuffix(" -> None")


def _short(annotation: object) -> str:
    text = annotation.__name__ if type(annotation) is type else str(annotation)
    text = re.sub(r"ForwardRef\('([^']*)'\)", r"\1", text)
    return re.sub(r"\b(?:judgec|collections|typing)\.(?:\w+\.)*", "", re.sub(r"(?<=[:>] )'([^']*)'", r"\1", text))


def _doc(value: object) -> str:
    return " ".join((value.__doc__ or "").split())
