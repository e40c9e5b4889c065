"""What the source rules have in common."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, TypeVar

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider

from judgec.auditing.findings import Check, Finding

Node = TypeVar("Node", bound=cst.CSTNode)


class _Collector(cst.CSTVisitor):
    def __init__(self) -> None:
        self.nodes: list[cst.CSTNode] = []

    def on_visit(self, node: cst.CSTNode) -> bool:
        self.nodes.append(node)
        return True


def walk(root: cst.CSTNode, kind: type[Node]) -> list[Node]:
    collector = _Collector()
    root.visit(collector)
    return [node for node in collector.nodes if isinstance(node, kind)]


def name_of(node: cst.CSTNode) -> str:
    """`x` for the name x, and for any `something.x`."""
    node = node.attr if isinstance(node, cst.Attribute) else node
    return node.value if isinstance(node, cst.Name) else ""


class Source:
    """A program, parsed once for all the rules."""

    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.text = text

    @cached_property
    def module(self) -> cst.Module:
        return cst.parse_module(self.text)

    def all(self, kind: type[Node]) -> list[Node]:
        return [node for node in self._nodes if isinstance(node, kind)]

    def values_of(self, name: str) -> list[cst.BaseExpression]:
        """Everything that is assigned to this name, in any scope."""
        return self._assignments.get(name, [])

    def position(self, node: cst.CSTNode) -> cst.metadata.CodeRange:
        return self._positions[node]

    @cached_property
    def _nodes(self) -> list[cst.CSTNode]:
        return walk(self.module, cst.CSTNode)  # type: ignore[type-abstract]

    @cached_property
    def _positions(self) -> dict[cst.CSTNode, cst.metadata.CodeRange]:
        return dict(MetadataWrapper(self.module, unsafe_skip_copy=True).resolve(PositionProvider))

    @cached_property
    def _assignments(self) -> dict[str, list[cst.BaseExpression]]:
        pairs = [(target.target, node.value) for node in self.all(cst.Assign) for target in node.targets]
        pairs += [(node.target, node.value) for node in self.all(cst.AnnAssign) if node.value]
        assignments: dict[str, list[cst.BaseExpression]] = {}
        for target, value in pairs:
            if isinstance(target, cst.Name):
                assignments.setdefault(target.value, []).append(value)
        return assignments


class Rule:
    """`VALID` holds near misses and `INVALID` faults. Each is a test, and `--explain` shows the first of each."""

    CHECK: ClassVar[Check]
    VALID: ClassVar[tuple[str, ...]]
    INVALID: ClassVar[tuple[str, ...]]

    def __init__(self, source: Source) -> None:
        self.source = source

    def findings(self) -> Iterator[Finding]:
        raise NotImplementedError

    def at(self, node: cst.CSTNode, message: str) -> Finding:
        span = self.source.position(node)
        first_line = self.source.text.split("\n")[span.start.line - 1]
        end = span.end.column if span.end.line == span.start.line else len(first_line)
        finding = self.CHECK.finding(self.source.file, message, span.start.line)
        return replace(finding, column=span.start.column + 1, end_column=end + 1)


def program(*body: str, top: str = "") -> str:
    """An example: these lines as the body of `judge`, after the lines of `top`."""
    return (f"{top}\n\n" if top else "") + "def judge(case):\n" + "".join(f"    {line}\n" for line in body)
