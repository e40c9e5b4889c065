"""The grammar: for each kind of constraint, the ways its heart is said, and what they mean.

Subjects, modals, negation and linking verbs are in `frames`, quantities in `quantities`, synonyms in `vocabulary`.
"""

from judgec.kit.constraints.rules import length, structure, terms, things, whole
from judgec.kit.constraints.rules.shared import CRITERION_RULES, RULES

__all__ = ["CRITERION_RULES", "RULES", "length", "structure", "terms", "things", "whole"]
