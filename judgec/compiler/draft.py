"""A criterion on its way into a judge."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from judgec.spec.manifest import Criterion
from judgec.spec.rubric import Example, Kind, Requirement


class Written(NamedTuple):
    source: str
    author: str
    # The hash of the source as its author left it, for a program that is carried over.
    written_sha256: str = ""
    name: str = ""


@dataclass
class Draft:
    requirement: Requirement
    # Its id is only a suggestion, and its weight and programs are settled when the judge is linked.
    criterion: Criterion
    programs: list[Written] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    # How many programs a model's first try, a repair, or no try at all got through the checks.
    counts: dict[str, int] = field(default_factory=dict)
    is_reused: bool = False

    @classmethod
    def of(cls, requirement: Requirement, text: str, kind: Kind, name: str = "") -> "Draft":
        rule, penalty, guidance = requirement.rule, requirement.penalty, requirement.guidance
        return cls(requirement, Criterion(name, text, kind, rule=rule, penalty=penalty, guidance=guidance))

    def give_up(self, why: str) -> None:
        """Leave the criterion to an LLM. It is never filled with a stand-in."""
        self.criterion = replace(self.criterion, kind="llm", note=why)
