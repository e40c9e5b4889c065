"""Making a judge of foreign programs that define `judging_function(query, response)`."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import libcst as cst
import numpy as np

from judgec.auditing.behaviour import score_matrix
from judgec.auditing.probes import cases_of, probe_rows, sample_rows
from judgec.auditing.rules.base import walk
from judgec.auditing.rules.swallowed_exception import swallows
from judgec.auditing.source import syntax_tree
from judgec.runtime.policy import check
from judgec.runtime.sandbox import Program, Sandbox
from judgec.spec.bundle import Bundle, sha256
from judgec.spec.errors import JudgecError
from judgec.spec.files import read_text
from judgec.spec.folder import slug
from judgec.spec.manifest import Criterion, Manifest, ProgramEntry
from judgec.spec.rows import Row
from judgec.stats.basics import Floats

_ADAPTER = """

def judge(case):
    return judging_function(str(case.prompt), str(case.response))
"""
_SCALE_ROWS = 200


class Imported(NamedTuple):
    bundle: Bundle
    # Why each file was left out, and the first error of each program that went in but fails at times.
    refused: dict[Path, str]
    failing: dict[str, str]


class _Unswallow(cst.CSTTransformer):
    """Makes every blanket `except` raise again. Its fallback goes, and its comments stay."""

    def leave_ExceptHandler(
        self, original_node: cst.ExceptHandler, updated_node: cst.ExceptHandler
    ) -> cst.ExceptHandler:
        if not swallows(original_node):
            return updated_node
        comments = [cst.EmptyLine(comment=comment) for comment in walk(original_node.body, cst.Comment)]
        note = cst.TrailingWhitespace(cst.SimpleWhitespace("  "), cst.Comment("# judgec: this hid every error"))
        line = cst.SimpleStatementLine([cst.Raise()], leading_lines=comments, trailing_whitespace=note)
        return updated_node.with_changes(body=cst.IndentedBlock([line]))


def is_foreign(source: str) -> bool:
    tree = syntax_tree(source)
    functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)} if tree else set()
    return "judging_function" in functions and "judge" not in functions


def adapt(source: str) -> str:
    """The program with a `judge` function added at its end, so that its line numbers hold."""
    return source.rstrip() + "\n" + _ADAPTER


def import_programs(paths: Sequence[Path], name: str, data: Iterable[Row] | None = None) -> Imported:
    """One criterion holds all the programs, so that one that fails on a row does not cost the row."""
    sources: dict[str, str] = {}
    refused: dict[Path, str] = {}
    for path in _program_files(paths):
        source = read_text(path)
        violations = check(adapt(source), path.name).violations
        if syntax_tree(source) and not is_foreign(source):
            refused[path] = "It must define `judging_function(query, response)`, and nothing named `judge`."
        elif violations:
            refused[path] = f"Line {violations[0].line}: {violations[0].message}"
        else:
            sources[_unused_file(path, sources)] = adapt(cst.parse_module(source).visit(_Unswallow()).code)
    if not sources:
        reasons = "".join(f"\n  {path}: {why}" for path, why in list(refused.items())[:5])
        raise JudgecError(f"No program could be imported.{reasons}", "Name .py files that define `judging_function`.")
    bundle, failing = scaled_bundle(sources, name, data)
    return Imported(bundle, refused, failing)


def scaled_bundle(sources: dict[str, str], name: str, data: Iterable[Row] | None) -> tuple[Bundle, dict[str, str]]:
    """A judge of adapted programs, each with its scale frozen from the data or the probes; and their first errors."""
    cases = cases_of(probe_rows() if data is None else sample_rows(data, _SCALE_ROWS))
    if not cases:
        raise JudgecError("The data has no readable row.", "Check it, or leave out --data.")
    with Sandbox([Program(*item) for item in sources.items()], raw=True) as sandbox:
        outcomes = sandbox.run(cases)
    files = list(sources)
    scores = score_matrix(outcomes, len(files))
    entries = tuple(
        ProgramEntry(file, author="imported", written_sha256=sha256(sources[file]), scale=_scale(scores[:, position]))
        for position, file in enumerate(files)
    )
    failing = {files[position]: why for outcome in reversed(outcomes) for position, why in outcome.errors.items()}
    criterion = Criterion("quality", "Overall quality, as the imported programs judge it", "proxy", entries)
    scaled_on = f"{len(cases)} {'built-in probes' if data is None else 'responses'}"
    manifest = replace(Manifest(slug(name) or "imported", (criterion,)), provenance={"scaled_on": scaled_on})
    return Bundle(manifest, sources), failing


def _scale(scores: Floats) -> tuple[float, float]:
    scored = scores[~np.isnan(scores)]
    if not len(scored):
        return 0.0, 1.0
    low, high = np.percentile(scored, [1, 99])
    if low == high:
        low, high = scored.min(), scored.max()
    return (float(low), float(high)) if low < high else (float(low) - 1, float(high) + 1)


def _program_files(paths: Sequence[Path]) -> list[Path]:
    def in_counting_order(path: Path) -> list[str]:
        return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", str(path))]

    found = [sorted(path.rglob("*.py"), key=in_counting_order) if path.is_dir() else [path] for path in paths]
    return list(dict.fromkeys(file for files in found for file in files))


def _unused_file(path: Path, taken: dict[str, str]) -> str:
    stem = slug(path.stem) or "program"
    stems = (stem, f"{slug(path.resolve().parent.name) or 'other'}_{stem}", f"{stem}_{len(taken)}")
    return next(file for each in stems if (file := f"programs/{each}.py") not in taken)
