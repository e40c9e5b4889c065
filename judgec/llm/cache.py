"""Replies on disk, one small file each, so that a kill or a second process can damage nothing."""

import json
import warnings
from pathlib import Path

from judgec.llm.messages import Reply
from judgec.spec.errors import JudgecError, JudgecWarning
from judgec.spec.files import home, write_text

CACHE_FORMAT = 1


class ReplyCache:
    def __init__(self) -> None:
        self._folder = home() / "cache" / "llm"
        self._warned = False

    def get(self, key: str) -> Reply | None:
        """The stored reply. A damaged entry, or one in another format, is a miss."""
        try:
            entry = json.loads(self._path(key).read_bytes())
            if entry["format"] != CACHE_FORMAT or not isinstance(entry["text"], str):
                return None
            sent, received = (None if count is None else int(count) for count in entry["tokens"])
        except (OSError, ValueError, KeyError, TypeError):
            return None
        return Reply(entry["text"], "cut off" if entry.get("cut_off") else None, "", sent, received)

    def put(self, key: str, reply: Reply) -> None:
        tokens = [reply.prompt_tokens, reply.completion_tokens]
        entry = {"format": CACHE_FORMAT, "text": reply.text, "tokens": tokens, "cut_off": reply.failure == "cut off"}
        try:
            write_text(self._path(key), json.dumps(entry))
        except (OSError, JudgecError):
            # The reply is paid for, so it is still used.
            if not self._warned:
                self._warned = True
                message = (
                    f"Cannot write to {self._folder}, so a rerun will pay again. Set JUDGEC_HOME to another place."
                )
                warnings.warn(message, JudgecWarning, stacklevel=1)

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.json"
