"""Writes what users store with a release. Run it with that release installed, and name a new folder:

    python tests/release/make_fixtures.py tests/release/COMMIT

It reaches into modules as they were at 48af983.
"""

import importlib
import inspect
import json
import os
import pickle
import pkgutil
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1]))

import click
from support import scripted_server
from support.judges import cli, write_rows

import judgec
import judgec.integrations
from judgec.cli.main import main
from judgec.data import ResultWriter, read_rows
from judgec.judges_library.search import BUNDLED

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
RUBRIC = '- Under 60 words.\n- Relevant to the question.\n- Polite.\n- Must never use the word "guarantee".\n'
# A cached reply is found by its server's address.
PORT = 18431


def store_judges():
    Path("rubric.md").write_text(RUBRIC)
    shutil.copy(EXAMPLES / "quickstart/replies.jsonl", "singles.jsonl")
    write_rows(Path("pairs.jsonl"), map(json.loads, (EXAMPLES / "pairs/pairs.jsonl").read_text().splitlines()[::8]))
    cli("compile", "rubric.md", "-o", "compiled")
    cli("fit", "compiled", "pairs.jsonl", "-o", "fitted")
    cli("compile", "Under 20 words, and no emoji.", "-o", "brief")
    cli("library", "add", "brief", "--name", "brief")
    cli("run", "brief@1", "singles.jsonl", "-o", "results/brief.jsonl")
    shutil.rmtree("brief")
    Path("judge.pickle").write_bytes(pickle.dumps(judgec.load("fitted")))


def store_results():
    for suffix in ("jsonl", "csv", "parquet"):
        cli("run", "compiled", "singles.jsonl", "-o", f"results/compiled.{suffix}")
    cli("run", "fitted", "pairs.jsonl", "-o", "results/fitted.jsonl")
    bundled = {
        entry.label: {
            "sha256": entry.read().hash,
            "scores": [result.score for _, result in judgec.load(entry.label).run("singles.jsonl")],
        }
        for entry in BUNDLED.entries()
    }
    Path("bundled.json").write_text(json.dumps(bundled, indent=1) + "\n")


def store_interrupted_run():
    write, written = ResultWriter.write, []

    def write_three(writer, row):
        if len(written) == 3:
            raise KeyboardInterrupt
        written.append(write(writer, row))

    with patch.object(ResultWriter, "write", write_three):
        cli("run", "compiled", "singles.jsonl", "-o", "interrupted.jsonl", status=130)


def store_labels():
    label_file = importlib.import_module("judgec.reports.studio.label_file").LabelFile(Path("pairs.labels.jsonl"))
    for row in read_rows("pairs.jsonl"):
        label_file.put(row, row.label, "random", None)
    cli("label", "fitted", "pairs.jsonl", "--min-confidence", 0.5, "-o", "preferences.jsonl")


def store_cache():
    def script(call):
        marks = "\n".join(f"Score {number}: {1 + (len(call.text) + number) % 5}" for number in (1, 2, 3))
        return f"Scripted.\n{marks}\nScore 4: pass"

    bind = scripted_server.ThreadingHTTPServer.server_bind

    def bind_fixed(server):
        server.server_address = ("127.0.0.1", PORT)
        bind(server)

    with (
        patch.object(scripted_server.ThreadingHTTPServer, "server_bind", bind_fixed),
        scripted_server.scripted_server(script) as server,
    ):
        model = ("--model", "scripted", "--base-url", server.url)
        cli("ask", "rubric.md", "singles.jsonl", *model, "-o", "results/asked.jsonl")


def parameters(value):
    try:
        return [name for name in inspect.signature(value).parameters if not name.startswith("_")]
    except (TypeError, ValueError):
        return []


def public_names():
    hosts = [f"judgec.integrations.{each.name}" for each in pkgutil.iter_modules(judgec.integrations.__path__)]
    names = {}
    for module_name in ("judgec", "judgec.kit", "judgec.kit.constraints", "judgec.data", "judgec.llm", *hosts):
        module = importlib.import_module(module_name)
        own = [name for name, value in vars(module).items() if getattr(value, "__module__", "") == module_name]
        for name in getattr(module, "__all__", [name for name in own if not name.startswith("_")]):
            value = getattr(module, name)
            names[f"{module_name}:{name}"] = parameters(value)
            for member in vars(value) if inspect.isclass(value) else ():
                if not member.startswith("_"):
                    names[f"{module_name}:{name}.{member}"] = parameters(getattr(value, member))
    return names


def flags(group, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield prefix + name, [flag for each in command.params if isinstance(each, click.Option) for flag in each.opts]
        if isinstance(command, click.Group):
            yield from flags(command, f"{name} ")


def write_lines(name, mapping):
    lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in mapping.items())
    Path(name).write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    os.chdir(sys.argv[1])
    os.environ["JUDGEC_HOME"] = "home"
    for store in (store_judges, store_results, store_interrupted_run, store_labels, store_cache):
        store()
    write_lines("names.json", public_names())
    write_lines("flags.json", dict(flags(main)))
