"""Answers kept between runs. Keys are hashes, so no text is stored. A cache that cannot be used is done without."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Self

from judgec.spec.files import home


class AnswerCache:
    def __init__(self, name: str) -> None:
        path = home() / "cache" / f"{name}.sqlite"
        self._database: sqlite3.Connection | None = None
        with suppress(OSError, sqlite3.Error):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path)
            self._database.execute(
                "CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID"
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._database:
            self._database.close()

    def get(self, keys: Iterable[str]) -> dict[str, Any]:
        found = {}
        if self._database:
            with suppress(sqlite3.Error):
                for key in keys:
                    for (value,) in self._database.execute("SELECT value FROM answers WHERE key = ?", (key,)):
                        found[key] = json.loads(value)
        return found

    def put(self, answers: Mapping[str, Any]) -> None:
        if self._database:
            rows = [(key, json.dumps(value)) for key, value in answers.items()]
            with suppress(sqlite3.Error), self._database:
                self._database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)
