"""A rubric after parsing, in whatever form it was written."""

from dataclasses import dataclass
from typing import Literal

from judgec.spec.rows import CaseInput

Kind = Literal["exact", "proxy", "llm"]


@dataclass(frozen=True)
class Example:
    """A response that does or does not satisfy one criterion, or the whole rubric."""

    case: CaseInput
    good: bool


@dataclass(frozen=True)
class Requirement:
    """One item of a rubric. Planning may split it into several criteria."""

    # Always what a good response does: a "never" rule or a penalty keeps its negation in the text.
    text: str
    name: str = ""
    # None unless the rubric states it. Stated weights are positive, and fitting leaves them alone.
    weight: float | None = None
    # A must/never rule: breaking it makes the score 0.
    rule: bool = False
    # Negative points in a checklist: failing it subtracts `weight`, and meeting it earns nothing.
    penalty: bool = False
    # Score levels or evaluation steps, for a model to read.
    guidance: str = ""
    examples: tuple[Example, ...] = ()
    # Why its role or polarity is unclear. Until a model has read the rubric, it gets no program.
    doubt: str = ""
    # Of one that a model has read: the rubric's own words, and the kind that the model gave it.
    read_from: str = ""
    kind: Kind | None = None


@dataclass(frozen=True)
class Rubric:
    name: str
    source: str
    requirements: tuple[Requirement, ...]
    # Background that is not itself a requirement, such as what the product is.
    description: str = ""
    examples: tuple[Example, ...] = ()
    # The lowest and highest score of a rubric that has levels, such as (1, 5).
    scale: tuple[float, float] | None = None
    # The lowest passing score, from 0 to 1, if the rubric states one.
    pass_mark: float | None = None
    # Lines on how a judge should reply, which neither programs nor a teacher are given.
    not_scored: tuple[str, ...] = ()

    @property
    def has_doubts(self) -> bool:
        return any(each.doubt for each in self.requirements)
