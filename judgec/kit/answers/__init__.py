"""Final answers: finding them, and comparing them by type."""

from judgec.kit.answers.checking import check_answer, is_short_answer, same_answer
from judgec.kit.answers.finding import FinalAnswer, boxed, final_answer
from judgec.kit.answers.overlap import character_overlap

__all__ = [
    "FinalAnswer",
    "boxed",
    "character_overlap",
    "check_answer",
    "final_answer",
    "is_short_answer",
    "same_answer",
]
