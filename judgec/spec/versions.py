"""The version of the kit's behaviour, which manifests and results record."""

from judgec.kit.version import KIT_VERSION

__all__ = ["KIT_VERSION", "kit_in_effect"]


def kit_in_effect(declared: int) -> int:
    """Every released kit's behaviour is kept. A judge that declares any other runs on the latest."""
    return declared if 1 <= declared <= KIT_VERSION else KIT_VERSION
