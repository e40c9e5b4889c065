"""Noticing a misspelt tool in a rubric: "never calls" it would pass on every row."""

import re

from judgec.spec.bundle import Bundle
from judgec.spec.errors import warn
from judgec.spec.rows import Row

_MOST_REMEMBERED = 2000
_ALIKE = 0.88


class ToolNames:
    def __init__(self, bundle: Bundle) -> None:
        listed = (each for source in bundle.sources.values() for each in re.findall(r"\bTools\(\(([^()]*)\)", source))
        self._named = {name for each in listed for name in re.findall(r"""["']([\w.:/-]+)["']""", each)}
        self._seen: set[str] = set()

    def see(self, row: Row) -> None:
        for trace in row.traces if self._named and len(self._seen) < _MOST_REMEMBERED else ():
            if trace:
                self._seen.update((call["name"] for call in trace.calls), trace.tools or ())

    def warn(self) -> None:
        known = {name.casefold() for name in self._seen}
        for name in sorted(name for name in self._named if known and name.casefold() not in known):
            from difflib import get_close_matches

            others = sorted(self._seen - self._named)
            # A server may put its own name before its tools'.
            prefixed = [each for each in others if re.fullmatch(rf".+(?:__|[./:]){re.escape(name)}", each)]
            for guess in prefixed[:1] or get_close_matches(name, others, 1, _ALIKE):
                warn(f"No row has the tool {name}. Did you mean {guess}? Spell it in the rubric as the traces do.")
