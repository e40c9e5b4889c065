"""The whole compile: plan, write examples and programs, check, repair, link."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from judgec.compiler.draft import Draft
from judgec.compiler.link import link
from judgec.compiler.plan import fill_from_grammar, fill_without_model, plan_by_model, plan_by_rules
from judgec.compiler.reuse import reused_drafts
from judgec.spec.bundle import Bundle
from judgec.spec.rows import Row
from judgec.spec.rubric import Rubric

if TYPE_CHECKING:
    from judgec.compiler.synthesis import Rejection
    from judgec.llm import Model

DEFAULT_PROGRAMS, DEFAULT_REPAIRS = 3, 2
_REAL_ROWS, _ROWS_SHOWN = 20, 3


class Compiled(NamedTuple):
    bundle: Bundle
    # Ids of the criteria whose programs were carried over.
    reused: tuple[str, ...]
    rejections: "list[Rejection]"


@dataclass(frozen=True)
class Compiler:
    model: "Model | None" = None
    # Programs asked for per proxy criterion, and how often a failing one is sent back.
    programs: int = DEFAULT_PROGRAMS
    repairs: int = DEFAULT_REPAIRS
    # With a model, False has it write even the programs that the grammar could.
    grammar: bool = True
    report: Callable[[str], None] = field(default=lambda step: None)

    def compile(self, rubric: Rubric, *, data: Iterable[Row] | None = None, previous: Bundle | None = None) -> Compiled:
        name = self.model.name if self.model else None
        groups = [reused_drafts(previous, each, name) if previous else [] for each in rubric.requirements]
        groups = [group or plan_by_rules(each) for group, each in zip(groups, rubric.requirements, strict=True)]
        if self.model:
            groups = self._replanned(self.model, rubric, groups)
        for group in groups:
            if len(group) == 1 and not group[0].is_reused:
                group[0].examples += group[0].requirement.examples
        drafts = [draft for group in groups for draft in group]
        fresh = [draft for draft in drafts if not draft.is_reused]
        provenance: dict[str, Any] = {}
        if previous and len(fresh) < len(drafts):
            provenance = {key: previous.manifest.provenance.get(key) for key in ("model", "prompts_version")}
        rejections = []
        if self.model:
            from judgec.compiler.prompts import PROMPTS_VERSION

            rejections = self._write(self.model, rubric, fresh, data)
            provenance = {"model": self.model.name, "prompts_version": PROMPTS_VERSION}
        else:
            for draft in fresh:
                fill_without_model(draft)
        bundle = link(rubric, drafts, provenance)
        reused = [each.id for each, draft in zip(bundle.manifest.criteria, drafts, strict=True) if draft.is_reused]
        return Compiled(bundle, tuple(reused), rejections)

    def _replanned(self, model: "Model", rubric: Rubric, groups: list[list[Draft]]) -> list[list[Draft]]:
        """The model plans every requirement but those that are reused or that the grammar decides whole."""
        unsettled = [
            at for at, group in enumerate(groups) if not all(d.is_reused or d.criterion.kind == "exact" for d in group)
        ]
        if unsettled:
            self.report(f"planning {len(unsettled)} requirements")
        planned = plan_by_model(model, rubric.description, [rubric.requirements[at] for at in unsettled])
        replacements = dict(zip(unsettled, planned, strict=True))
        return [replacements.get(at, group) for at, group in enumerate(groups)]

    def _write(
        self, model: "Model", rubric: Rubric, drafts: list[Draft], data: Iterable[Row] | None
    ) -> "list[Rejection]":
        from judgec.auditing.probes import sample_rows
        from judgec.compiler.example_writing import write_examples
        from judgec.compiler.synthesis import synthesize

        real = [row.cases()[at % len(row.responses)] for at, row in enumerate(sample_rows(data or (), _REAL_ROWS))]
        for draft in drafts:
            if self.grammar:
                fill_from_grammar(draft)
            if draft.criterion.kind == "llm":
                draft.give_up("planned as beyond what code can check")
        drafts = [draft for draft in drafts if draft.criterion.kind != "llm"]
        if drafts:
            self.report(f"writing examples for {len(drafts)} criteria")
        write_examples(model, rubric.description, drafts, real[:_ROWS_SHOWN])
        drafts = [draft for draft in drafts if draft.criterion.kind != "llm" and not draft.programs]
        if drafts:
            self.report(f"writing programs for {len(drafts)} criteria")
        return synthesize(
            model, rubric.description, drafts, real, programs=self.programs, repairs=self.repairs, report=self.report
        )
