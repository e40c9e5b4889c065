"""What all constraints share: their result, their interface and their `{{variables}}`."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from judgec.kit.text import Text

Variables = Mapping[str, Any] | None
_T = TypeVar("_T", bound=type)


class Check(NamedTuple):
    """Whether a text meets a constraint (None when that cannot be told), and why."""

    met: bool | None
    reason: str


class Constraint(Protocol):
    """Something about a text that code can decide."""

    def describe(self) -> str:
        """What a text that meets it does, such as "has fewer than 100 words"."""

    def check(self, text: str, vars: Variables = None) -> Check:
        """Decide it for one text. `vars` fills any `{{variable}}`."""


def value(cls: _T) -> _T:
    """Make a named tuple equal only to its own kind, and print it as the shortest call that builds it."""

    def equal(self: Any, other: Any) -> bool:
        return type(self) is type(other) and tuple.__eq__(self, other)

    def call(self: Any) -> str:
        defaults = self._field_defaults
        arguments: list[str] = []
        for position, (name, item) in enumerate(zip(self._fields, self, strict=True)):
            if name not in defaults or item != defaults[name]:
                plain = position == len(arguments) and (name not in defaults or name == "amount")
                arguments.append(repr(item) if plain else f"{name}={item!r}")
        return f"{cls.__name__}({', '.join(arguments)})"

    methods = {"__eq__": equal, "__ne__": lambda self, other: not equal(self, other), "__repr__": call}
    for name, method in methods.items():
        setattr(cls, name, method)
    return cls


def as_text(text: str) -> Text:
    return text if isinstance(text, Text) else Text(text)


VARIABLE = r"\{\{ *([^\W\d][\w.-]{0,80}) *\}\}"


def look_up(name: str, variables: Variables) -> Any:
    """The value of a variable, by its plain or dotted name."""
    found: Any = variables
    for step in [name] if variables and name in variables else name.split("."):
        found = found.get(step) if isinstance(found, Mapping) else None
    if found is None or (isinstance(found, str) and not found.strip()):
        raise ValueError(f"The rubric uses {{{{{name}}}}}, but this row has no value for it. Add {name!r} to its vars.")
    return found


def fill(templates: tuple[str, ...] | str, variables: Variables) -> tuple[str, ...]:
    """The terms with their variables filled in. A term that is one variable holding a list gives every item."""
    terms: list[str] = []
    for template in (templates,) if isinstance(templates, str) else templates:
        if "{{" not in template:
            terms.append(template)
        elif (whole := re.fullmatch(VARIABLE, template)) and isinstance(
            items := look_up(whole[1], variables), list | tuple
        ):
            terms.extend(map(str, items))
        else:
            terms.append(re.sub(VARIABLE, lambda match: str(look_up(match[1], variables)), template))
    return tuple(terms)


def quote(terms: tuple[str, ...] | str, joiner: str = "or") -> str:
    """Terms as a reason shows them: quoted, shortened and joined."""
    listed = (terms,) if isinstance(terms, str) else terms
    shown = [f'"{term if len(term) <= 60 else term[:57] + "..."}"' for term in listed[:12]]
    if len(listed) > 12:
        shown.append(f"{len(listed) - 12} more")
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)
