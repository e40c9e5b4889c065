"""The crowd method's options, as users give them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from judgec.spec.errors import warn

if TYPE_CHECKING:
    from judgec.llm import Model
    from judgec.teacher.crowd import Crowd, Selection
    from judgec.teacher.standard import Standard

_OWN_SERVER = r"(.+?)@(https?://.+)"


@dataclass(frozen=True)
class CrowdOptions:
    crowd_size: int = 8
    # Each is a name, or NAME@URL.
    crowd_model: Sequence[str] = ()
    crowd_temperature: Sequence[float] = ()
    selection: "Selection" = "criticizing"
    critiques: int = 8
    keep_outcomes: bool = False

    def warn_unless(self, is_used: bool, flag: str) -> None:
        if not is_used and self != CrowdOptions():
            warn(f"The crowd's options have no effect without {flag}.")

    def open(self, model: "Model", standard: "Standard", *, reasons: bool) -> "Crowd":
        from judgec.teacher.crowd import Crowd

        names = [self.crowd_model] if isinstance(self.crowd_model, str) else self.crowd_model
        named = [match.groups() if (match := re.fullmatch(_OWN_SERVER, name)) else (name,) for name in names]
        return Crowd(
            model,
            standard,
            size=self.crowd_size,
            writers=tuple(model.companion(*name) for name in named),
            temperatures=tuple(self.crowd_temperature) or Crowd.temperatures,
            selection=self.selection,
            critiques=self.critiques,
            remove_outcomes=not self.keep_outcomes,
            reasons=reasons,
        )
