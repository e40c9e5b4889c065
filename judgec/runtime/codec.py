"""A case on its way from the parent to a worker. A new field of a case is added here, on both sides."""

import json
from collections.abc import Mapping
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeAlias

from judgec.kit.asking import Desk

if TYPE_CHECKING:
    from judgec.kit import Case
    from judgec.spec.rows import CaseInput
    from judgec.spec.traces import Trace

# Text by field name, which `marshal` can carry.
Encoded: TypeAlias = dict[str, str]

_shared_fields = itemgetter("prompt", "reference", "context")


def encode(case: "CaseInput") -> Encoded:
    return {
        "prompt": case.prompt,
        "response": case.response,
        "reference": str(case.reference),
        "references": json.dumps(each) if (each := getattr(case.reference, "each", ())) else "",
        "context": case.context,
        "tests": case.tests,
        "vars": json.dumps(case.vars, default=_plain) if case.vars else "",
        "trace": _trace(case.trace.replying(case.response), case.response) if case.trace else "",
    }


def _trace(trace: "Trace", response: str) -> str:
    ready = {"messages": list(trace.numbered()), "ends_in_call": trace.ends_in_call(response)}
    return json.dumps(trace._asdict() | ready, default=_plain)


class Decoder:
    """Neighbouring cases usually share a prompt, and with it its analysis."""

    def __init__(self) -> None:
        from judgec.kit import Case, Text

        self._case, self._text = Case, Text
        self._shared: tuple[str, ...] = ()

    def decode(self, encoded: Encoded) -> "Case":
        texts = _shared_fields(encoded)
        if texts != self._shared:
            known = {text: text for text in self._shared}
            self._shared = tuple([known.get(text) or known.setdefault(text, self._text(text)) for text in texts])
        prompt, reference, context = self._shared
        variables = json.loads(encoded["vars"]) if encoded["vars"] else None
        case = self._case(prompt, encoded["response"], reference, context, variables)
        if encoded["references"]:
            case.references = tuple(map(self._text, json.loads(encoded["references"])))
        if encoded["trace"]:
            case._set_trace(json.loads(encoded["trace"]))
        if encoded["tests"]:
            case.tests = encoded["tests"]
        # The parent adds these when it runs a case again.
        if "answers" in encoded:
            Desk.answers = {tuple(question): answer for question, answer in json.loads(encoded["answers"])}
        else:
            Desk.answers = {}
        return case


def _plain(value: Any) -> Any:
    """What JSON should write for a variable of a type it does not know."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return value.tolist() if hasattr(value, "tolist") else str(value)
