"""Small judges and rows made on the spot."""

import json
import textwrap

from click.testing import CliRunner

from judgec.cli.main import main
from judgec.judging.judge import Judge
from judgec.spec.bundle import Bundle
from judgec.spec.manifest import Criterion, Manifest, ProgramEntry


def program(body, top=""):
    """`body` is an expression to return, or the lines of `judge`."""
    body = textwrap.dedent(body).strip()
    body = body if "return" in body or "raise" in body or "\n" in body else f"return {body}"
    return f"{textwrap.dedent(top)}\ndef judge(case):\n{textwrap.indent(body, '    ')}\n"


def bundle_of(**criteria):
    """Each criterion is a source, a list of sources, or (those, a dict of the criterion's fields)."""
    made, sources = [], {}
    for name, given in criteria.items():
        programs, fields = given if isinstance(given, tuple) else (given, {})
        programs = [programs] if isinstance(programs, str) else programs
        files = {f"programs/{name}_{number}.py": source for number, source in enumerate(programs, start=1)}
        sources |= files
        fields = {"text": name, "kind": "proxy" if programs else "llm", **fields}
        made.append(Criterion(name, programs=tuple(map(ProgramEntry, files)), **fields))
    return Bundle(Manifest("test", tuple(made)), sources).validated()


def judge_of(**criteria):
    return Judge(bundle_of(**criteria))


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def cli(*arguments, status=0):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result
