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
