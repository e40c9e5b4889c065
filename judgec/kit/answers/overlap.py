"""How alike two passages are, in any language."""

from collections import Counter

_LENGTHS = (2, 3, 4, 5, 6)


def character_overlap(text: str, reference: str) -> float:
    """From 0 to 1: chrF, over runs of 2 to 6 characters, whatever the case and spacing. What `text` leaves out
    counts four times as much as what it adds."""
    first, second = ("".join(each.casefold().split()) for each in (text, reference))
    scores = [
        5 * (_runs(first, length) & _runs(second, length)).total() / (len(first) + 4 * len(second) - 5 * (length - 1))
        for length in _LENGTHS
        if min(len(first), len(second)) >= length
    ]
    return sum(scores) / len(scores) if scores else float(first == second != "")


def _runs(text: str, length: int) -> Counter[str]:
    return Counter([text[at : at + length] for at in range(len(text) - length + 1)])
