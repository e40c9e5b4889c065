"""An OpenAI-compatible server on the loopback interface, driven by a Python function. It proves plumbing only."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


@dataclass
class Call:
    body: dict
    headers: dict = field(default_factory=dict)
    query: str = ""

    @property
    def text(self):
        """All the messages, joined."""
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def last(self):
        return self.body["messages"][-1]["content"]


@dataclass
class Raw:
    """An HTTP answer as it stands. `body` is text, or anything that JSON can hold; status 0 hangs up."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


@dataclass
class Server:
    url: str
    calls: list


def completion(content, finish_reason="stop", usage=None, **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content, **message},
    }
    return {"object": "chat.completion", "choices": [choice], **({"usage": usage} if usage else {})}


def _as_raw(answer, call):
    if isinstance(answer, str):
        usage = {"prompt_tokens": len(call.text) // 4 + 1, "completion_tokens": len(answer) // 4 + 1}
        answer = completion(answer, usage=usage)
    return answer if isinstance(answer, Raw) else Raw(200, answer)


@contextmanager
def scripted_server(script):
    """Yields a Server. `script(call)` returns the reply's text, a whole completion as a dict, or a Raw."""
    calls, crashes = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            path, _, query = self.path.partition("?")
            call = Call(body, {name.lower(): value for name, value in self.headers.items()}, query)
            calls.append(call)
            try:
                raw = _as_raw(script(call), call) if path == "/v1/chat/completions" else Raw(404, "Not Found")
            except Exception as error:
                crashes.append(error)
                raw = Raw(400, {"error": {"message": f"the test's script crashed: {error!r}"}})
            if raw.status == 0:
                return
            content = (raw.body if isinstance(raw.body, str) else json.dumps(raw.body)).encode()
            headers = {"Content-Type": "application/json", "retry-after-ms": "1", **raw.headers}
            with suppress(ConnectionError):
                self.send_response(raw.status)
                for name, value in {**headers, "Content-Length": str(len(content))}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

        def log_message(self, *_):
            pass

    class Listener(ThreadingHTTPServer):
        request_queue_size = 64

    with Listener(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield Server(f"http://127.0.0.1:{listener.server_port}/v1", calls)
        finally:
            listener.shutdown()
            if crashes:
                raise crashes[0]


def answer_files(folder, script):
    """Answers, with the same kind of script, each request file of a `files:` folder that has no replies yet."""
    calls = []
    for requests in sorted(Path(folder).glob("requests-*.jsonl")):
        replies = requests.with_name(requests.name.replace("requests", "replies"))
        if replies.exists():
            continue
        lines = []
        for request in map(json.loads, requests.read_text().splitlines()):
            calls.append(Call(request["body"]))
            raw = _as_raw(script(calls[-1]), calls[-1])
            response = {"status_code": raw.status, "body": raw.body}
            lines.append(json.dumps({"custom_id": request["custom_id"], "response": response, "error": None}) + "\n")
        replies.write_text("".join(reversed(lines)))
    return calls
