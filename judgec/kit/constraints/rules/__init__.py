"""The grammar: for each kind of constraint, the ways its heart is said, and what they mean.

Subjects, modals, negation and linking verbs are in `frames`, quantities in `quantities`, synonyms in `vocabulary`.
"""

from judgec.kit.constraints.rules import length, terms, things, whole
from judgec.kit.constraints.rules.shared import RULES

__all__ = ["RULES", "length", "terms", "things", "whole"]
