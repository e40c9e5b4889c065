"""A criterion on its way into a judge."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from judgec.spec.manifest import Criterion
from judgec.spec.rubric import Example, Kind, Requirement


class Written(NamedTuple):
    source: str
    author: str
    # The hash of the source as its author left it, for a program that is carried over.
    written_sha256: str = ""
    name: str = ""
    tells_apart: bool = True


@dataclass(frozen=True)
class Draft:
    requirement: Requirement
    # Its id is only a suggestion, and its weight and programs are settled when the judge is linked.
    criterion: Criterion
    programs: tuple[Written, ...] = ()
    examples: tuple[Example, ...] = ()
    # How many programs a model's first try, a repair, or no try at all got through the checks.
    counts: Mapping[str, int] = field(default_factory=dict)
    is_reused: bool = False

    @classmethod
    def of(cls, requirement: Requirement, text: str, kind: Kind, name: str = "") -> "Draft":
        rule, penalty, guidance = requirement.rule, requirement.penalty, requirement.guidance
        return cls(requirement, Criterion(name, text, kind, rule=rule, penalty=penalty, guidance=guidance))

    @property
    def is_settled(self) -> bool:
        return self.is_reused or bool(self.programs)

    def with_criterion(self, **changes: Any) -> "Draft":
        return replace(self, criterion=replace(self.criterion, **changes))

    def given_up(self, why: str) -> "Draft":
        """Left to an LLM. It is never filled with a stand-in."""
        return self.with_criterion(kind="llm", note=why)
