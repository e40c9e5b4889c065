"""Running commands against a scripted server, and scripts that play a judge."""

import json
import re
from dataclasses import dataclass

from click.testing import CliRunner
from support.scripted_server import scripted_server

from judgec.cli.main import main
from judgec.spec.bundle import Bundle
from judgec.spec.folder import write_folder
from judgec.spec.manifest import Criterion, Manifest, ProgramEntry


@dataclass
class Ran:
    code: int
    out: str
    err: str
    calls: list

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


def judgec(*arguments, calls=()):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    return Ran(result.exit_code, result.stdout, result.stderr, list(calls))


def against(server, *arguments):
    before = len(server.calls)
    ran = judgec(*arguments, "--model", "scripted", "--base-url", server.url, "--retries", 0)
    ran.calls = server.calls[before:]
    return ran


def scripted(script, *arguments):
    with scripted_server(script) as server:
        return against(server, *arguments)


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def pair(a, b, **more):
    return {"prompt": "Say something.", "response_a": a, "response_b": b, **more}


def fenced(call, label):
    return [match[1] for match in re.findall(rf"<({label}-\w+)>\n(.*?)\n</\1>", call.text, re.DOTALL)]


def quality(text):
    """A scripted judge's opinion of a response is the first number in it."""
    return float(re.search(r"\d+", text)[0])


def prefers_higher(call):
    names = re.findall(r"^## Response (\w)$", call.text, re.MULTILINE)
    first, second = map(quality, fenced(call, "response"))
    winner = "tie" if first == second else names[second > first]
    word = re.search(r'one line: "([\w-]+):"', call.text)[1]
    analysis = f"Response {names[0]} says {first:g}. Response {names[1]} says {second:g}."
    return f"{analysis} Overall, Response {winner} is better.\n{word}: {winner}"


def make_judge(folder, *criteria, **bundle):
    """Each criterion is (id, the expression that its program returns or None, further fields of Criterion)."""
    made, sources = [], {}
    for name, expression, *rest in criteria:
        file = f"programs/{name}.py"
        sources[file] = f"def judge(case):\n    text = str(case.response)\n    return {expression}\n"
        programs = (ProgramEntry(file),) if expression else ()
        fields = {"kind": "exact" if expression else "llm", **(rest[0] if rest else {})}
        made.append(Criterion(name, f"It is {name}.", programs=programs, **fields))
    write_folder(Bundle(Manifest("made", tuple(made)), sources, **bundle), folder)
    return folder


def analyst(call):
    """Plays both parts of `issues`. A response's first word is its fault; "fine" means that it has none."""
    if responses := fenced(call, "response"):
        fault = responses[0].split()[0]
        return "Looked closely.\nIssue: " + ("none" if fault == "fine" else f"{fault} in {responses[0]!r}")
    types = dict(reversed(entry) for entry in re.findall(r"^(T\d+)\. (\S+):", "".join(fenced(call, "types")), re.M))
    faults = dict(re.findall(r"^(\d+)\. (\S+)", fenced(call, "issues")[0], re.MULTILINE))
    new = [fault for fault in dict.fromkeys(faults.values()) if fault not in types and "new_types" in call.text]
    types |= {fault: f"N{number}" for number, fault in enumerate(new, 1)}
    created = [{"id": types[fault], "name": fault, "description": f"The response is {fault}."} for fault in new]
    return json.dumps({"new_types": created, "issues": {number: types.get(fault) for number, fault in faults.items()}})
