"""Which version of the kit's behaviour this process gives. A worker gives the one that its judge declares."""

# Raise this whenever an existing output changes, and keep the old one behind `since`.
KIT_VERSION = 2

_in_use = KIT_VERSION


def use(version: int) -> None:
    """Call it before any text is analysed, since analyses are remembered."""
    global _in_use
    _in_use = version


def since(version: int) -> bool:
    """Whether the behaviour that came with `version` applies."""
    return _in_use >= version
