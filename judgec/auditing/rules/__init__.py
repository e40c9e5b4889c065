"""Rules about a program's source: one file for each fault."""

from judgec.auditing.rules.base import Rule
from judgec.auditing.rules.catastrophic_regex import CatastrophicRegex
from judgec.auditing.rules.excess_size import ExcessSize
from judgec.auditing.rules.ignores_response import IgnoresResponse
from judgec.auditing.rules.invalid_regex import InvalidRegex
from judgec.auditing.rules.kept_state import KeptState
from judgec.auditing.rules.policy_violation import PolicyViolation
from judgec.auditing.rules.set_order import SetOrder
from judgec.auditing.rules.swallowed_exception import SwallowedException

RULES: tuple[type[Rule], ...] = (
    PolicyViolation,
    SwallowedException,
    InvalidRegex,
    CatastrophicRegex,
    IgnoresResponse,
    KeptState,
    SetOrder,
    ExcessSize,
)
