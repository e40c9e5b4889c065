"""Reports as the values that JSON can hold."""

from dataclasses import fields, is_dataclass
from typing import Any


def plain_data(value: Any) -> Any:
    """Dataclasses and named tuples become objects. A field that is kept out of `repr` is kept out of here too."""
    if is_dataclass(value):
        value = {each.name: getattr(value, each.name) for each in fields(value) if each.repr}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain_data(item) for key, item in value.items()}
    return [plain_data(item) for item in value] if isinstance(value, list | tuple) else value
