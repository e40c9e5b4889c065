"""How a long job tells its caller what it is doing."""


class Listener:
    """Hears nothing. The command line's listener prints; warnings go through `warnings` either way."""

    def say(self, heading: str, message: str, remedy: str = "") -> None:
        """A step that was taken, or a fact that was found."""

    def advance(self, task: str, done: int, total: int | None) -> None:
        """Progress within a step."""


SILENT = Listener()
