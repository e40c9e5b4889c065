"""Rules about an agent's tool calls, and where the values that it uses came from."""

from judgec.kit.actions.arguments import Argument, ValidArguments
from judgec.kit.actions.base import ActionRule, Tools, only_reads
from judgec.kit.actions.claims import false_claims
from judgec.kit.actions.consent import AsksFirst
from judgec.kit.actions.counts import Calls, NoFailure, NoRepeat, OneAtATime
from judgec.kit.actions.expected import MatchesExpected
from judgec.kit.actions.order import Before, FollowedBy, InOrder, NeverAfter, Position
from judgec.kit.actions.origins import invented_values

__all__ = [
    "ActionRule",
    "Argument",
    "AsksFirst",
    "Before",
    "Calls",
    "FollowedBy",
    "InOrder",
    "MatchesExpected",
    "NeverAfter",
    "NoFailure",
    "NoRepeat",
    "OneAtATime",
    "Position",
    "Tools",
    "ValidArguments",
    "false_claims",
    "invented_values",
    "only_reads",
]
