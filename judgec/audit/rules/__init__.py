"""Rules about a program's source: one file for each fault."""

from judgec.audit.rules.base import Rule
from judgec.audit.rules.catastrophic_regex import CatastrophicRegex
from judgec.audit.rules.excess_size import ExcessSize
from judgec.audit.rules.ignores_response import IgnoresResponse
from judgec.audit.rules.invalid_regex import InvalidRegex
from judgec.audit.rules.kept_state import KeptState
from judgec.audit.rules.policy_violation import PolicyViolation
from judgec.audit.rules.set_order import SetOrder
from judgec.audit.rules.swallowed_exception import SwallowedException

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
