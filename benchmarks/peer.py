"""Foreign `judging_function` programs as their authors run them: with plain `exec` and no sandbox."""

import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from judgec.spec.rows import Row


def plain_function(path: Path) -> Callable[[str, str], Any]:
    namespace: dict[str, Any] = {"__name__": "peer"}
    with warnings.catch_warnings(action="ignore"):
        exec(compile(path.read_text(encoding="utf-8"), str(path), "exec"), namespace)
    return namespace["judging_function"]


def peer_seconds(folder: Path, rows: Sequence[Row]) -> float:
    """Scoring alone: neither reading the rows nor loading the programs is timed."""
    functions = [plain_function(path) for path in sorted(folder.glob("*.py"))]
    started = time.perf_counter()
    for row in rows:
        for response in row.responses:
            for function in functions:
                function(row.prompt, response)
    return time.perf_counter() - started
