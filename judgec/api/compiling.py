"""`judgec.compile`."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from judgec.api.arguments import FileName, JudgeLike, ModelLike, Reading, needed, opened_model, path_of, taken
from judgec.api.display import Shown, frame
from judgec.compiler.entailing import advise_on_entailment, chosen_model
from judgec.compiler.languages import warn_of_unread_language
from judgec.compiler.pipeline import DEFAULT_PROGRAMS, DEFAULT_REPAIRS, Compiled, Compiler
from judgec.judges_library.search import find
from judgec.judging.judge import Judge
from judgec.rubrics import parse_rubric, read_rubric
from judgec.spec.bundle import MANIFEST_FILE, Bundle
from judgec.spec.errors import JudgecError, warn
from judgec.spec.folder import check_replaceable, read_folder, write_folder
from judgec.spec.listener import SILENT, Listener
from judgec.spec.rubric import Rubric

if TYPE_CHECKING:
    from judgec.compiler.teaching.selection import Decided
    from judgec.evaluation.card import Card
    from judgec.evaluation.recorded import Results
    from judgec.llm.steps import Estimate

_LOOKS_LIKE_A_FILE = re.compile(r"\S+\.(?:md|markdown|txt|ya?ml|json)|\S*[/\\]\S*", re.IGNORECASE)


@dataclass(frozen=True)
class Account:
    """What a compile did."""

    compiled: Compiled
    decided: "Sequence[Decided]" = ()


class CompiledJudge(Shown, Judge):
    """The new judge, which also tells how it was made."""

    def __init__(self, bundle: Bundle, account: Account) -> None:
        super().__init__(bundle)
        self.account = account

    @property
    def card(self) -> "Card | None":
        """Its measurements, if it was compiled against labelled rows."""
        from judgec.evaluation.card import read_card

        return read_card(self.bundle)

    def show(self) -> None:
        from judgec.reports.compile_view import print_compiled

        print_compiled(self.bundle, self.account.compiled, self.account.decided)

    def to_pandas(self) -> Any:
        """The criteria, with the card's figures if there are any."""
        card = self.card
        lines = {line.name: line for line in card.criteria} if card else {}
        records = []
        for each in self.manifest.criteria:
            records.append(
                {"text": each.text, "kind": each.kind, "weight": each.weight, "programs": len(each.programs)}
            )
            if line := lines.get(each.id):
                records[-1] |= dict(zip(("agreement", "low", "high"), line.agreement or (), strict=False))
                records[-1] |= {"n": line.n, "cannot_tell": line.cannot_tell}
        return frame(records, [each.id for each in self.manifest.criteria])


@overload
def compile(
    rubric: FileName | Rubric, output: FileName | None = None, *, dry_run: Literal[False] = False, **options: Any
) -> CompiledJudge: ...
@overload
def compile(
    rubric: FileName | Rubric, output: FileName | None = None, *, dry_run: bool, **options: Any
) -> "CompiledJudge | Estimate": ...
def compile(
    rubric: FileName | Rubric,
    output: FileName | None = None,
    *,
    model: ModelLike = None,
    base_url: str | None = None,
    data: Any = None,
    programs: int = DEFAULT_PROGRAMS,
    repairs: int = DEFAULT_REPAIRS,
    grammar: bool = True,
    entailment: str | bool | None = None,
    target: str | None = None,
    labels_from: "Results | None" = None,
    sample: int | None = None,
    rounds: int | None = None,
    bundled: bool = True,
    keep_all: bool = False,
    resist: bool = False,
    issues: FileName | None = None,
    reuse: "JudgeLike | None" = None,
    fresh: bool = False,
    html: FileName | None = None,
    dry_run: bool = False,
    listener: Listener = SILENT,
    **options: Any,
) -> "CompiledJudge | Estimate":
    """Compile a rubric, given as a file or as text, and save the judge in `output` if that is named.

    With `data` and labels for it, the programs are written from their mistakes, selected, fitted and measured. The
    labels are in `target` or `labels_from`, or `model` gives them on a `sample` of the rows.
    `model` is a name, or the result of `judgec.llm.open_model`. Every other flag of the command is an argument too.
    """
    reading, parsed, folder = taken(Reading, options), as_rubric(rubric), path_of(output)
    is_taught = bool(target) or labels_from is not None or sample is not None
    if is_taught and data is None:
        raise JudgecError("--target, --labels-from and --sample need rows.", "Add --data.")
    if not is_taught and (rounds is not None or issues or html or keep_all or resist or not bundled):
        raise JudgecError("These options need labelled rows.", "Add --data, with --target or --sample.")
    if model is None and ((data is not None and not is_taught) or not grammar or rounds or issues):
        warn("With no --model, nothing writes programs, and --data matters only with --target.")
    replaced = previous_judge(folder) if folder else None
    previous = (
        None
        if fresh
        else replaced
        if reuse is None
        else reuse.bundle
        if isinstance(reuse, Judge)
        else find(reuse).bundle
    )
    if previous and any(entry.chosen_by_rows for entry in previous.manifest.programs):
        # Other rows chose those. The model's replies are cached, so making them again costs nothing.
        previous = None
    rows = None if data is None else reading.open(data, listener, strict_labels=target == "label")
    with opened_model(model, options | ({"base_url": base_url} if base_url else {}), listener) as llm:
        compiler = Compiler(
            llm, programs, repairs, grammar, partial(listener.say, "compiling"), chosen_model(entailment)
        )
        if not is_taught and not dry_run:
            compiled = compiler.compile(parsed, data=rows, previous=previous)
            bundle, account = compiled.bundle, Account(compiled)
        else:
            from judgec.compiler.teaching.taught_compile import TaughtCompile, estimate_blind

            if rows is None or not is_taught:
                return estimate_blind(Compiler(needed(llm), programs, repairs), parsed)
            job = TaughtCompile(
                compiler, parsed, rows, target, labels_from, sample, rounds, bundled, path_of(issues), resist
            )
            if dry_run:
                return job.estimate()
            compiled, progress = job.run(previous, listener, keep_all=keep_all)
            bundle, account = progress.bundle, Account(compiled, progress.decided)
    if folder:
        if replaced and not fresh:
            check_edits_survive(replaced, bundle, folder)
        write_folder(bundle, folder)
        if replaced and replaced.manifest.voting.rows and not is_taught:
            warn("The judge that was there had fitted weights; this one has the rubric's. Run `judgec fit` again.")
    if html:
        from judgec.reports.html.card_page import write_card_page

        write_card_page(Path(html), bundle)
    warn_of_unread_language(bundle)
    advise_on_entailment(bundle, bool(entailment), listener)
    unchecked = [repr(each.text) for each in bundle.manifest.criteria if not each.programs]
    if unchecked and listener is SILENT:
        doubts = sorted(set(bundle.manifest.provenance.get("unclear", {}).values()))
        warn(
            ("" if bundle.manifest.programs else "Nothing could be compiled. ")
            + f"No program checks {', '.join(unchecked)}, so the judge abstains on that."
            + (f" The rubric is unclear ({'; '.join(doubts)}): reword it, or add --model." if doubts else "")
        )
    return CompiledJudge(bundle, account)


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
