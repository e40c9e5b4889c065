"""Stated weights."""

from collections.abc import Sequence
from dataclasses import replace

from judgec.spec.rubric import Requirement


class Percent(float):
    """A weight written as a share of 100."""


def settle_weights(requirements: Sequence[Requirement]) -> tuple[Requirement, ...]:
    """Where some weights are percentages, the criteria that state none share what is left of 100."""
    stated = [each.weight for each in requirements if each.weight is not None and not each.penalty]
    unstated = sum(each.weight is None and not each.rule for each in requirements)
    in_percent = bool(stated) and all(isinstance(weight, Percent) for weight in stated)
    share = (100 - sum(stated)) / unstated if in_percent and unstated and sum(stated) < 99.5 else None
    return tuple(
        replace(each, weight=float(each.weight) if each.weight is not None else None if each.rule else share)
        for each in requirements
    )


def share_out(weight: float, requirements: Sequence[Requirement]) -> list[Requirement]:
    """Divide the weight of a group among its members, in proportion to any weights of their own."""
    members = [each for each in requirements if not each.penalty]
    stated = [each.weight for each in members if each.weight is not None]
    rest = len(members) - len(stated)
    whole = 100 if sum(stated) > weight and all(isinstance(own, Percent) for own in stated) else weight
    usual = (whole - sum(stated)) / rest if rest and sum(stated) < whole else sum(stated) / max(1, len(stated))
    total = sum(stated) + usual * rest
    return [
        each if each.penalty else replace(each, weight=type(weight)(weight * (each.weight or usual) / total))
        for each in requirements
    ]
