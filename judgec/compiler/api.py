"""`judgec.compile`."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgec.compiler.pipeline import DEFAULT_PROGRAMS, DEFAULT_REPAIRS, Compiler
from judgec.judging.judge import Judge
from judgec.judging.rows import as_rows
from judgec.rubrics import parse_rubric, read_rubric
from judgec.spec.bundle import MANIFEST_FILE, Bundle
from judgec.spec.errors import JudgecError, warn
from judgec.spec.folder import check_replaceable, read_folder, write_folder
from judgec.spec.rubric import Rubric

if TYPE_CHECKING:
    from judgec.llm import Model

_LOOKS_LIKE_A_FILE = re.compile(r"\S+\.(?:md|markdown|txt|ya?ml|json)|\S*[/\\]\S*", re.IGNORECASE)


def compile(
    rubric: str | os.PathLike[str] | Rubric,
    output: str | os.PathLike[str] | None = None,
    *,
    model: "str | Model | None" = None,
    base_url: str | None = None,
    data: Any = None,
    programs: int = DEFAULT_PROGRAMS,
    repairs: int = DEFAULT_REPAIRS,
    grammar: bool = True,
) -> Judge:
    """Compile a rubric, given as a file or as text, and save the judge in `output` if that is named.

    `model` is a name as for `--model`, or the result of `judgec.llm.open_model`, which sets caps and timeouts.
    """
    parsed = as_rubric(rubric)
    if isinstance(model, str):
        from judgec.llm import open_model

        model = open_model(model, base_url=base_url)
    previous = previous_judge(Path(output)) if output else None
    compiler = Compiler(model, programs, repairs, grammar)
    bundle = compiler.compile(parsed, data=None if data is None else as_rows(data), previous=previous).bundle
    if output:
        if previous:
            check_edits_survive(previous, bundle, Path(output))
        write_folder(bundle, Path(output))
    if unchecked := [repr(criterion.text) for criterion in bundle.manifest.criteria if not criterion.programs]:
        warn(f"No program checks {', '.join(unchecked)}, so the judge abstains on that.")
    return Judge(bundle)


def as_rubric(rubric: str | os.PathLike[str] | Rubric) -> Rubric:
    if isinstance(rubric, Rubric):
        return rubric
    # os.path.isfile, unlike Path.is_file, takes text that is too long to be a file name.
    if not isinstance(rubric, str) or os.path.isfile(rubric) or _LOOKS_LIKE_A_FILE.fullmatch(rubric):  # noqa: PTH113
        return read_rubric(Path(rubric))
    return parse_rubric(rubric, "judge")


def previous_judge(output: Path) -> Bundle | None:
    """The judge that compiling into `output` would replace. Raises if something else is there."""
    check_replaceable(output)
    if not (output / MANIFEST_FILE).exists():
        return None
    try:
        return read_folder(output)
    except JudgecError as error:
        raise JudgecError(
            f"The judge in {output} is damaged. {error.message}", "Mend it, or name a new folder."
        ) from None


def check_edits_survive(replaced: Bundle, compiled: Bundle, output: Path) -> None:
    """Work done by hand is never overwritten unasked."""
    by_hand = [entry.file for entry in replaced.manifest.programs if entry.author == "hand"]
    for file in [*by_hand, *replaced.edited_programs]:
        if replaced.sources[file] not in compiled.sources.values():
            raise JudgecError(
                f"{output / file} was edited by hand, and its criterion has changed.",
                "Compile into another folder, or give --fresh to discard the edit.",
            )
