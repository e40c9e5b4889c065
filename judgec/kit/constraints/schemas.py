"""JSON Schema, by the `jsonschema` library. It is slow to import, so only judges with a schema load this."""

import json
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

from jsonschema import Draft7Validator, Draft202012Validator, FormatChecker, SchemaError
from jsonschema.exceptions import best_match
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from judgec.kit.lazy import pattern

_DATE_TIME = r"(?a)\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(?:\.\d+)?(?:[Zz]|[+-]\d\d:\d\d)"
# The library checks other formats only if further packages are installed, so scores would differ between machines.
_FORMATS = FormatChecker(["date", "ipv4", "ipv6", "uuid"])


@_FORMATS.checks("email")
def _is_email(text: object) -> bool:
    return not isinstance(text, str) or bool(pattern(r"[^@\s]++@[\w-]++(?:\.[\w-]++)++").fullmatch(text))


@_FORMATS.checks("uri")
def _is_uri(text: object) -> bool:
    return not isinstance(text, str) or bool(pattern(r"[A-Za-z][A-Za-z0-9+.-]*+:\S*+").fullmatch(text))


@_FORMATS.checks("date-time", ValueError)
def _is_date_time(text: object) -> bool:
    return not isinstance(text, str) or bool(
        pattern(_DATE_TIME).fullmatch(text) and datetime.fromisoformat(text.upper())
    )


@lru_cache(256)
def validator(source: str) -> Any:
    """Raises ValueError for a schema that cannot be used."""
    try:
        schema = json.loads(source)
    except ValueError as error:
        raise ValueError(f"The schema is not valid JSON: {error}.") from None
    if not isinstance(schema, dict | bool):
        raise ValueError("The schema is not a JSON object.")
    if remote := next(_remote_references(schema), ""):
        raise ValueError(f"The schema refers to {remote[:80]}, and nothing is fetched. Paste that part under $defs.")
    faults = []
    # A schema that names no draft may be written for either.
    for default in (Draft202012Validator, Draft7Validator):
        draft: Any = validator_for(schema, default)
        try:
            draft.check_schema(schema, format_checker=FormatChecker(["regex"]))
        except SchemaError as error:
            faults.append(f"at {error.json_path}, {error.message[:200]}")
        else:
            return draft(schema, registry=Registry(), format_checker=_FORMATS)
    raise ValueError(f"The schema is not a JSON Schema: {faults[0]}.")


def schema_fault(source: str, data: Any) -> str:
    """Where and how `data` breaks the schema; "" if it does not."""
    try:
        error = best_match(validator(source).iter_errors(data))
    except Unresolvable as unknown:
        raise ValueError(f"The schema refers to {unknown.ref[:80]}, which it does not hold.") from None
    return f"at {error.json_path}, {error.message[:200]}" if error else ""


def _remote_references(schema: Any) -> Iterator[str]:
    own, wanted, pending = set(), [], [schema]
    while pending:
        part = pending.pop()
        if isinstance(part, dict):
            own.add(str(part.get("$id", "")).rstrip("#").rpartition("/")[2])
            wanted += [part[key] for key in ("$ref", "$dynamicRef") if isinstance(part.get(key), str)]
            pending += [inner for key, inner in part.items() if key not in ("const", "enum", "default", "examples")]
        elif isinstance(part, list):
            pending += part
    return (each for each in wanted if each.partition("#")[0].rpartition("/")[2] not in {"", *own})
