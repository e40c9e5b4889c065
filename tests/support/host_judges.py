"""A tiny judge whose every outcome a test can cause with one word."""

import json

from click.testing import CliRunner

from judgec.cli.main import main
from judgec.spec.bundle import Bundle
from judgec.spec.folder import write_folder
from judgec.spec.manifest import Criterion, Manifest, ProgramEntry

SOURCES = {
    "short": """
def judge(case):
    text = str(case.response)
    if "crash" in text:
        return 1 / 0
    if "skip" in text or "dodge" in text:
        return None
    return 1 / max(1, len(text.split())), f"{len(text.split())} words"
""",
    "kind": """
def judge(case):
    return None if "skip" in str(case.response) else 1.0
""",
    "clean": """
def judge(case):
    return None if "skip" in str(case.response) else float("darn" not in str(case.response))
""",
}
# Gives 1 only if a host delivered every part of the case.
WHOLE_CASE = """
def judge(case):
    seen = [str(case.prompt), str(case.response), str(case.reference), str(case.context), case.vars.get("v")]
    return float(seen == ["P", "R", "E", "C", "V"]), repr(seen)
"""


def make_judge(folder, *, llm_rule=False):
    """Scores "one" 1, "two words" 0.75 and "darn" 0; abstains on "skip", and fails on "crash"."""
    entries = {name: (ProgramEntry(f"programs/{name}.py"),) for name in SOURCES}
    criteria = [
        Criterion("short", "Is short.", "proxy", entries["short"]),
        Criterion("kind", "Is kind.", "proxy", entries["kind"], weight=0.5),
        Criterion("clean", "Never swears.", "exact", entries["clean"], weight=0.5, rule=True),
        *[Criterion("true", "Never lies.", "llm", rule=True)] * llm_rule,
    ]
    sources = {f"programs/{name}.py": source for name, source in SOURCES.items()}
    write_folder(Bundle(Manifest("tiny", tuple(criteria)), sources), folder)
    return str(folder)


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def judgec(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
