"""promptfoo loads assertions from a file; this one hands it judgec's."""

from judgec.integrations.promptfoo import get_assert

__all__ = ["get_assert"]
