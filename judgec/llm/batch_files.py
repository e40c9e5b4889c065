"""`files:DIR`: requests go out and replies come back as files in OpenAI's Batch format.

The folder is its own cache. It can move to another machine, and a mended reply takes effect on the next run.
"""

import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judgec.llm.budget import Budget
from judgec.llm.faults import failure_of_call
from judgec.llm.messages import Reply, Request, read_completion
from judgec.llm.model import Model, Settings
from judgec.spec.errors import JudgecError, JudgecWarning, WaitingForReplies
from judgec.spec.files import read_text, write_text

_MAX_REQUESTS_PER_FILE = 50_000
_MAX_BYTES_PER_FILE = 200_000_000
# A request that met a server error is written once more; after that, the error is its reply.
_ATTEMPTS = 2


class BatchFilesModel(Model):
    def __init__(self, folder: str, settings: Settings, budget: Budget) -> None:
        self._folder = Path(folder).expanduser()
        if self._folder.exists() and not self._folder.is_dir():
            raise JudgecError(f"{self._folder} is a file.", "Give files: a folder for its requests and replies.")
        super().__init__(f"files:{self._folder.resolve().name}", settings, budget)
        self._replies: dict[str, Reply] = {}
        self._files_read: list[tuple[int, int, int]] = []
        self._charged: set[str] = set()

    def known(self, request: Request) -> Reply | None:
        if not self._files_read:
            self._read_replies()
        return self._replies.get(self._custom_id(request))

    def _answer(self, requests: list[Request]) -> dict[Request, Reply]:
        self._read_replies()
        replies: dict[Request, Reply] = {}
        missing = []
        for request in requests:
            custom_id = self._custom_id(request)
            if reply := self._replies.get(custom_id):
                replies[request] = reply
                # Every round is a new process, so earlier rounds are counted again for a cap to hold over them all.
                if custom_id not in self._charged:
                    self._charged.add(custom_id)
                    self.budget.charge(request, reply)
            else:
                missing.append(request)
        self.settings.progress(len(replies), len(requests))
        admitted = []
        for request in missing:
            if not self.budget.admit(request):
                break
            admitted.append(request)
        for request in admitted:
            self.budget.release(request)
        if admitted:
            raise self._wait_for(admitted)
        return replies

    def _wait_for(self, requests: list[Request]) -> WaitingForReplies:
        unwritten = {self._custom_id(request): request for request in requests}
        written, answered = self._numbered("requests"), self._numbered("replies")
        numbers = []
        for number, path in written.items():
            if number not in answered:
                pending = [unwritten.pop(line["custom_id"], None) for line in _read_lines(path)]
                numbers += [number] * any(pending)
        first = max([0, *written, *answered]) + 1
        for number, content in enumerate(self._file_contents(unwritten), first):
            write_text(self._folder / f"requests-{number}.jsonl", content)
            numbers.append(number)
        asked, wanted = (
            ", ".join(str(self._folder / f"{kind}-{number}.jsonl") for number in numbers)
            for kind in ("requests", "replies")
        )
        count = f"{len(requests):,} request{' is' if len(requests) == 1 else 's are'}"
        return WaitingForReplies(
            f"{count} unanswered in {asked}.",
            f"Save the replies in OpenAI's Batch output format as {wanted}, then run the same command again.",
        )

    def _file_contents(self, requests: dict[str, Request]) -> Iterator[str]:
        lines: list[str] = []
        size = 0
        for custom_id, request in requests.items():
            body: dict[str, Any] = {"model": self.settings.batch_model, "messages": request.chat()}
            if request.temperature is not None:
                body["temperature"] = request.temperature
            if self.settings.reply_tokens:
                body[self.settings.token_field] = self.settings.reply_tokens
            entry = {"custom_id": custom_id, "method": "POST", "url": "/v1/chat/completions", "body": body}
            line = json.dumps(entry) + "\n"
            if lines and (len(lines) == _MAX_REQUESTS_PER_FILE or size + len(line) > _MAX_BYTES_PER_FILE):
                yield "".join(lines)
                lines, size = [], 0
            lines.append(line)
            size += len(line)
        if lines:
            yield "".join(lines)

    def _custom_id(self, request: Request) -> str:
        return request.key(self.settings.batch_model, self.settings.reply_tokens)[:24]

    def _numbered(self, kind: str) -> dict[int, Path]:
        paths = self._folder.glob(f"{kind}-*.jsonl")
        return dict(sorted((int(m[1]), path) for path in paths if (m := re.fullmatch(rf"{kind}-(\d+)", path.stem))))

    def _read_replies(self) -> None:
        paths = self._numbered("replies")
        state = [(number, path.stat().st_mtime_ns, path.stat().st_size) for number, path in paths.items()]
        if state == self._files_read:
            return
        self._files_read, self._replies = state, {}
        errors: Counter[str] = Counter()
        for path in paths.values():
            for line in _read_lines(path):
                custom_id, reply = line["custom_id"], _read_reply(line, path)
                errors[custom_id] += reply.failure == "server error"
                if reply.failure is None:
                    self._replies[custom_id] = reply
                elif reply.failure != "server error" or errors[custom_id] >= _ATTEMPTS:
                    self._replies.setdefault(custom_id, reply)


def _read_lines(path: Path) -> Iterator[dict[str, Any]]:
    damaged = []
    for number, text in enumerate(read_text(path, max_bytes=5 * _MAX_BYTES_PER_FILE).split("\n"), 1):
        try:
            line = json.loads(text)
        except (ValueError, RecursionError):
            line = None
        if isinstance(line, dict) and isinstance(line.get("custom_id"), str):
            yield line
        elif text.strip():
            damaged.append(number)
    if damaged:
        others = f" (and {len(damaged) - 1} more)" if len(damaged) > 1 else ""
        message = f"{path}, line {damaged[0]}{others}, is not a JSON object with a custom_id, and was skipped."
        warnings.warn(message, JudgecWarning, stacklevel=1)


def _read_reply(line: dict[str, Any], path: Path) -> Reply:
    if line.get("error"):
        return failure_of_call(0, json.dumps(line["error"]))
    response = line.get("response")
    if not isinstance(response, dict) or "body" not in response:
        raise JudgecError(
            f"The line for {line['custom_id']} in {path} is not in OpenAI's Batch output format.",
            'Each line needs {"custom_id": ..., "response": {"status_code": 200, "body": '
            '{"choices": [{"message": {"content": ...}}]}}}.',
        )
    status, body = response.get("status_code"), response["body"]
    status = status if isinstance(status, int) else 200
    if status != 200 or not isinstance(body, dict) or body.get("error"):
        return failure_of_call(status, json.dumps(body))
    return read_completion(body)
