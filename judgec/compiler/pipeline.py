"""The whole compile: plan, write examples and programs, check, repair, link."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from judgec.compiler.draft import Draft
from judgec.compiler.entailing import by_entailment, declaring
from judgec.compiler.languages import language_of_responses
from judgec.compiler.link import link
from judgec.compiler.plan import filled_from_grammar, filled_without_model, plan_by_model, plan_by_rules
from judgec.compiler.reuse import reused_drafts
from judgec.rubrics.doubts import NOT_ENGLISH
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.manifest import LocalModel
from judgec.spec.rows import CaseInput, Row
from judgec.spec.rubric import Rubric

if TYPE_CHECKING:
    from judgec.compiler.synthesis import Rejection
    from judgec.llm import Model
    from judgec.llm.steps import Steps

T = TypeVar("T")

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
    # The local model that programs may ask.
    entailment: LocalModel | None = None

    def compile(self, rubric: Rubric, *, data: Iterable[Row] | None = None, previous: Bundle | None = None) -> Compiled:
        provenance: dict[str, Any] = {}
        rejections: list[Rejection] = []
        if self.model:
            from judgec.compiler.prompts import PROMPTS_VERSION
            from judgec.llm.steps import finish

            rubric, drafts, rejections = finish(
                _stopping_at_a_cap(self._with_model(self.model, rubric, previous, data))
            )
            provenance = {"model": self.model.name, "prompts_version": PROMPTS_VERSION}
        else:
            _check_readable(rubric)
            planned = _flattened(self._planned_by_rules(rubric, previous))
            drafts = [draft if draft.is_settled else filled_without_model(draft) for draft in planned]
            if previous and any(draft.is_reused for draft in drafts):
                provenance = {key: previous.manifest.provenance.get(key) for key in ("model", "prompts_version")}
        # Programs that are carried over keep their model.
        local = self.entailment or (previous.manifest.entailment if previous else None)
        bundle = declaring(link(rubric, drafts, provenance), local)
        reused = [each.id for each, draft in zip(bundle.manifest.criteria, drafts, strict=True) if draft.is_reused]
        return Compiled(bundle, tuple(reused), rejections)

    def _planned_by_rules(self, rubric: Rubric, previous: Bundle | None) -> list[list[Draft]]:
        name = self.model.name if self.model else None
        groups = [
            (previous and reused_drafts(previous, each, name)) or plan_by_rules(each) for each in rubric.requirements
        ]
        return [list(map(by_entailment, group)) for group in groups] if self.entailment else groups

    def _with_model(
        self, model: "Model", rubric: Rubric, previous: Bundle | None, data: Iterable[Row] | None
    ) -> "Steps[tuple[Rubric, list[Draft], list[Rejection]]]":
        from judgec.auditing.probes import sample_rows
        from judgec.llm.steps import together

        real = [row.cases()[at % len(row.responses)] for at, row in enumerate(sample_rows(data or (), _REAL_ROWS))]
        groups = None
        if not rubric.has_doubts:
            groups = yield from self._replanned(model, rubric, self._planned_by_rules(rubric, previous))
        if groups is None:
            rubric = yield from self._read(model, rubric)
            groups = self._planned_by_rules(rubric, previous)
        background = rubric.description
        if language := language_of_responses(rubric, real):
            background = f"{background}\nThe responses are in {language}. Write examples and word lists in it.".strip()
        written = yield from together(self._written(model, background, draft, real) for draft in _flattened(groups))
        return rubric, [draft for draft, _ in written], [each for _, rejections in written for each in rejections]

    def _read(self, model: "Model", rubric: Rubric) -> "Steps[Rubric]":
        """The reading gives each criterion its kind, so it takes the place of a plan and costs no further round."""
        from judgec.rubrics.model_reading import read_by_model

        self.report("reading the rubric")
        answer = yield from read_by_model(model, rubric)
        if answer.value is None:
            raise JudgecError(
                f"{model.name} could not read the rubric: {answer.problem}.",
                "Use a stronger model, or write it in English as a list of what a good response does.",
            )
        return answer.value

    def _replanned(
        self, model: "Model", rubric: Rubric, groups: list[list[Draft]]
    ) -> "Steps[list[list[Draft]] | None]":
        """The model plans every requirement but those that are reused or that the grammar decides whole. It also
        checks the reading, which a heading that rules took for a mere name may have turned round."""
        fresh = [at for at, group in enumerate(groups) if not group[0].is_reused]
        unsettled = [at for at in fresh if any(d.criterion.kind != "exact" and not d.programs for d in groups[at])]
        asked = unsettled or [at for at in fresh if _is_a_heading(rubric.requirements[at].name, rubric)]
        if not asked:
            return groups
        self.report(f"planning {len(asked)} requirements")
        planned = yield from plan_by_model(
            model, rubric, [rubric.requirements[at] for at in asked], entails=self.entailment is not None
        )
        if planned is None:
            return None
        replacements = dict(zip(unsettled, planned, strict=False))
        return [replacements.get(at, group) for at, group in enumerate(groups)]

    def _written(
        self, model: "Model", background: str, draft: Draft, real: list[CaseInput]
    ) -> "Steps[tuple[Draft, list[Rejection]]]":
        from judgec.compiler.example_writing import with_examples
        from judgec.compiler.synthesis import synthesize

        if draft.is_settled:
            return draft, []
        draft = filled_from_grammar(draft) if self.grammar else draft
        if draft.criterion.kind == "llm":
            return draft.given_up("planned as beyond what code can check"), []
        self.report(f"writing examples for {draft.criterion.text!r}")
        draft = yield from with_examples(model, background, draft, real[:_ROWS_SHOWN])
        if draft.programs or draft.criterion.kind == "llm":
            return draft, []
        return (
            yield from synthesize(
                model,
                background,
                draft,
                real,
                programs=self.programs,
                repairs=self.repairs,
                report=self.report,
                entailment=self.entailment,
            )
        )


def _is_a_heading(name: str, rubric: Rubric) -> bool:
    return bool(name) and name in (line.strip("#*_: \t") for line in rubric.source.splitlines())


def _check_readable(rubric: Rubric) -> None:
    foreign = [each for each in rubric.requirements if each.doubt == NOT_ENGLISH]
    if 2 * len(foreign) > len(rubric.requirements):
        raise JudgecError(
            f"The rubric is not in English ({foreign[0].text[:60]!r}), so its rules and examples cannot be told apart.",
            "Compile with --model, which reads any language, or translate it and keep required words in quotes.",
        )


def _flattened(groups: list[list[Draft]]) -> list[Draft]:
    """A requirement's examples test its criterion, unless it was split: a bad one may then fail any part."""
    return [
        replace(draft, examples=draft.requirement.examples) if len(group) == 1 and not draft.is_settled else draft
        for group in groups
        for draft in group
    ]


def _stopping_at_a_cap(piece: "Steps[T]") -> "Steps[T]":
    """Half a compile is no judge. The calls that were made are cached, so a second run pays only for the rest."""
    try:
        calls = next(piece)
        while True:
            replies = yield calls
            for call, reply in zip(calls, replies, strict=True):
                if reply.failure == "over budget":
                    call.model.budget.check()
            calls = piece.send(replies)
    except StopIteration as finished:
        result: T = finished.value
        return result
