"""`files:DIR`: requests go out and replies come back as files in OpenAI's Batch format.

The folder is its own cache. It can move to another machine, and a mended reply takes effect on the next run.
"""

import json
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from judgec.llm.budget import Budget
from judgec.llm.faults import failure_of_call, is_rate_limit
from judgec.llm.messages import Reply, Request, read_completion
from judgec.llm.model import Model, Settings
from judgec.llm.parameters import Parameters
from judgec.spec.errors import JudgecError, JudgecWarning, WaitingForReplies
from judgec.spec.files import read_text, write_text

UNNAMED_MODEL = "default"

_MAX_REQUESTS_PER_FILE = 50_000
_MAX_BYTES_PER_FILE = 200_000_000
# A request that met a server error is written once more; after that, the error is its reply.
_ATTEMPTS = 2
_NEVER_RUN = re.compile(r"expired|cancell?ed|rate_limit|token_limit_exceeded")


class _Failed(NamedTuple):
    reply: Reply
    # The fields of the body that was sent, or None if its request file is gone.
    sent: frozenset[str] | None


class BatchFilesModel(Model):
    def __init__(self, folder: str, settings: Settings, budget: Budget) -> None:
        self._folder = Path(folder).expanduser()
        if self._folder.exists() and not self._folder.is_dir():
            raise JudgecError(f"{self._folder} is a file.", "Give files: a folder for its requests and replies.")
        super().__init__(f"files:{self._folder.resolve().name}", settings, budget)
        self._parameters = Parameters(settings.batch_model, settings)
        self._replies: dict[str, Reply] = {}
        self._failures: dict[str, list[_Failed]] = {}
        self._set_aside: set[str] = set()
        self._files_read: list[tuple[int, int, int]] = []
        self._charged: set[str] = set()

    def known(self, request: Request) -> Reply | None:
        if not self._files_read:
            self._read_replies()
        custom_id = self._custom_id(request)
        if custom_id in self._replies:
            return None if custom_id in self._set_aside else self._replies[custom_id]
        if self.settings.refresh or custom_id not in self._failures:
            return None
        # A failure says nothing of a request with other parameters.
        fields = frozenset(self._parameters.body(request))
        failures = [reply for reply, sent in self._failures[custom_id] if sent in (fields, None)]
        is_final = len(failures) >= _ATTEMPTS or any(reply.failure != "server error" for reply in failures)
        return failures[-1] if is_final else None

    def reconsider(self, request: Request) -> bool:
        # Every reply is from an earlier run here, so without --refresh a job would never end.
        if self.settings.refresh:
            self._set_aside.add(self._custom_id(request))
        return self.settings.refresh

    def _answer(self, requests: list[Request]) -> dict[Request, Reply]:
        self._read_replies()
        replies: dict[Request, Reply] = {}
        missing = []
        for request in requests:
            custom_id = self._custom_id(request)
            if reply := self.known(request):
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
                pending = [
                    unwritten.pop(custom_id)
                    for custom_id, fields in _fields_sent(path).items()
                    if custom_id in unwritten and fields == set(self._parameters.body(unwritten[custom_id]))
                ]
                numbers += [number] * bool(pending)
        first = max([0, *written, *answered]) + 1
        for number, content in enumerate(self._file_contents(unwritten), first):
            write_text(self._folder / f"requests-{number}.jsonl", content)
            numbers.append(number)
        asked, wanted = (
            ", ".join(str(self._folder / f"{kind}-{number}.jsonl") for number in numbers)
            for kind in ("requests", "replies")
        )
        count = f"{len(requests):,} request{' is' if len(requests) == 1 else 's are'}"
        remedy = f"Save the replies in OpenAI's Batch output format as {wanted}, then run the same command again."
        if self.settings.batch_model == UNNAMED_MODEL:
            remedy += (
                f" The requests name the model `{UNNAMED_MODEL}`, which a batch service will refuse:"
                " for one, run again with --batch-model NAME first."
            )
        return WaitingForReplies(f"{count} unanswered in {asked}.", remedy)

    def _file_contents(self, requests: dict[str, Request]) -> Iterator[str]:
        lines: list[str] = []
        size = 0
        for custom_id, request in requests.items():
            body = self._parameters.body(request)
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
        self._files_read, self._replies, self._failures = state, {}, defaultdict(list)
        requests = self._numbered("requests")
        for number, path in paths.items():
            failed = []
            for line in _read_lines(path):
                if (reply := _read_reply(line, path)) and reply.failure:
                    failed.append((line["custom_id"], reply))
                elif reply:
                    self._replies[line["custom_id"]] = reply
            sent = _fields_sent(requests[number]) if failed and number in requests else {}
            for custom_id, reply in failed:
                fields = sent.get(custom_id)
                complaint = reply.detail if reply.failure == "server error" else ""
                if not self._parameters.drop_refused(fields or ("temperature", "max_tokens"), complaint):
                    self._failures[custom_id].append(_Failed(reply, fields))


def _fields_sent(path: Path) -> dict[str, frozenset[str]]:
    return {
        line["custom_id"]: frozenset(line["body"]) for line in _read_lines(path) if isinstance(line.get("body"), dict)
    }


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


def _read_reply(line: dict[str, Any], path: Path) -> Reply | None:
    """None if the service never ran the request, which is then as good as unasked."""
    if line.get("error"):
        said = json.dumps(line["error"])
        return None if _NEVER_RUN.search(said) else failure_of_call(0, said)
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
        said = json.dumps(body)
        is_unrun = is_rate_limit(status, said) or "batch_expired" in said
        return None if is_unrun else failure_of_call(status, said)
    return read_completion(body)
