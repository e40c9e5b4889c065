"""A rubric as a model reads it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from judgec.judges_library.search import find, stores
from judgec.llm import Model, quote
from judgec.llm.steps import finish
from judgec.spec.bundle import WHOLE_RUBRIC, Bundle, Test, sha256
from judgec.spec.errors import warn
from judgec.spec.folder import slug
from judgec.spec.manifest import Criterion, Decision, Manifest
from judgec.spec.rows import Row
from judgec.spec.rubric import Rubric
from judgec.teacher import prompts

_DEFAULT_SCALE = (1.0, 5.0)
_MOST_EXAMPLES = 6
# A mistyped path must not be taken for a rubric of one sentence.
_FILE_NAME = re.compile(r"\S*|.*\.(?:md|txt|ya?ml|json)", re.IGNORECASE)
_VARIABLE = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")


@dataclass(frozen=True)
class Standard:
    manifest: Manifest
    scale: tuple[float, float] = _DEFAULT_SCALE
    examples: tuple[Test, ...] = ()
    # Where it was read from, so that no output overwrites it.
    paths: tuple[Path, ...] = ()
    # The rubric, if rules could not read all of it.
    unclear: Rubric | None = None

    @classmethod
    def of_rubric(cls, rubric: Rubric) -> Self:
        if rubric.not_scored:
            warn(f"These lines of the rubric speak to the judge, and are not used: {' '.join(rubric.not_scored)}")
        criteria: dict[str, Criterion] = {}
        examples = [Test(WHOLE_RUBRIC, example) for example in rubric.examples]
        for number, item in enumerate(rubric.requirements, 1):
            name = slug(item.name or item.text) or f"criterion_{number}"
            name = f"{name}_{number}" if name in criteria else name
            criteria[name] = Criterion(
                name,
                item.text,
                "llm",
                weight=1.0 if item.weight is None else item.weight,
                weight_stated=item.weight is not None,
                rule=item.rule,
                penalty=item.penalty,
                guidance=item.guidance,
            )
            examples += [Test(name, example) for example in item.examples]
        manifest = Manifest(rubric.name, tuple(criteria.values()), rubric.description, decision=Decision.of(rubric))
        scale, unclear = rubric.scale or _DEFAULT_SCALE, rubric if rubric.has_doubts else None
        return cls(manifest, scale, tuple(examples[:_MOST_EXAMPLES]), unclear=unclear)

    def read_by(self, model: Model) -> Self:
        """With an unclear rubric read by the model, which takes one call."""
        if self.unclear is None:
            return self
        from judgec.rubrics.model_reading import read_by_model

        answer = finish(read_by_model(model, self.unclear))
        if answer.value is None:
            warn(f"{model.name} could not read the rubric ({answer.problem}), so each line is taken for a criterion.")
        return replace(self.of_rubric(answer.value), paths=self.paths) if answer.value else self

    @classmethod
    def of_judge(cls, bundle: Bundle) -> Self:
        examples = [test for test in bundle.tests if test.criterion == WHOLE_RUBRIC]
        return cls(bundle.manifest, examples=tuple(examples[:_MOST_EXAMPLES]))

    @classmethod
    def read(cls, source: str | os.PathLike[str]) -> Self:
        """From a judge's folder or library name, a rubric file, or the rubric's own text."""
        name = os.fspath(source)
        # Unlike Path's methods, these take a sentence too long to be a file's name.
        is_folder, is_file = os.path.isdir(name), os.path.isfile(name)  # noqa: PTH112, PTH113
        if is_folder or (not is_file and any(store.versions(name.partition("@")[0]) for store in stores())):
            found = find(name)
            return replace(cls.of_judge(found.bundle), paths=(found.path,))
        from judgec.rubrics import parse_rubric, read_rubric

        if is_file or not isinstance(source, str) or _FILE_NAME.fullmatch(name):
            return replace(cls.of_rubric(read_rubric(Path(name))), paths=(Path(name),))
        return cls.of_rubric(parse_rubric(name, "rubric"))

    def for_row(self, row: Row) -> Self:
        """With the row's own criteria, if it brings them. Raises ValueError if they cannot be read."""
        if not self.manifest.per_row:
            return self
        from judgec.rubrics.checklists import read_checklist

        return replace(self, manifest=read_checklist(row.rubric, self.manifest).manifest)

    def problem_with(self, row: Row) -> str:
        """Why the row cannot be judged; "" if it can."""
        try:
            self.for_row(row)
        except ValueError as error:
            return row.problem or str(error)
        return row.problem or ""

    @property
    def stamp(self) -> dict[str, str | int]:
        digest = sha256(f"{self.text(Row(0, 'single'), self.manifest.criteria)} {self.scale}")[:16]
        return {"rubric": self.manifest.name, "rubric_hash": digest, "prompts": prompts.PROMPTS_VERSION}

    def text(self, row: Row, criteria: Sequence[Criterion] | None = None) -> str:
        """The numbered criteria, by default all of them."""
        chosen = self.for_row(row).manifest.criteria if criteria is None else criteria
        lines = [f"{number}. {_describe(criterion, row)}" for number, criterion in enumerate(chosen, 1)]
        numbers = {criterion.id: f"criterion {number}" for number, criterion in enumerate(chosen, 1)}
        numbers[WHOLE_RUBRIC] = "the rubric"
        examples = [
            prompts.joined(
                f"For the task {quote('task', example.case.prompt)}" if example.case.prompt else "",
                f"This {'meets' if example.good else 'fails'} {numbers[name]}:",
                quote("example", example.case.response),
            )
            for name, example in self.examples
            if name in numbers
        ]
        rubric = prompts.joined(self.manifest.description, "\n".join(lines))
        return prompts.sections({"Rubric": rubric, "Examples": prompts.joined(*examples)})


def _describe(criterion: Criterion, row: Row) -> str:
    marks = {
        "RULE: breaking it fails the whole response": criterion.rule,
        f"weight {criterion.weight:g}": criterion.weight_stated and not criterion.penalty,
        f"failing it costs {criterion.weight:g}": criterion.penalty,
    }
    text = criterion.text + "".join(f" [{mark}]" for mark, applies in marks.items() if applies)
    text += "".join(f"\n   {line}" for line in criterion.guidance.splitlines())
    # A variable's value is data, so it stays in its fence and the rubric only points to it.
    return _VARIABLE.sub(lambda match: f"(the {match[1]} given below)" if row.vars else match[0], text)
