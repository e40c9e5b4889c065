"""Having a model write programs, checking them, and sending back what fails."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from markdown_it import MarkdownIt

from judgec.auditing.admission import Admission, Trial
from judgec.auditing.behaviour import are_duplicates
from judgec.compiler.draft import Draft, Written
from judgec.compiler.prompts import programs_request, repair_request
from judgec.llm import Model, Reply, extract_code
from judgec.llm.steps import Call, Steps
from judgec.spec.manifest import LocalModel
from judgec.spec.rows import CaseInput

_NO_CODE = "The reply held no Python program. Write one that defines `judge(case)`."
_DUPLICATE = "B207: It orders responses as an accepted program does ({}). Take a different approach."
_ROWS_SHOWN = 3


class Rejection(NamedTuple):
    criterion: str
    why: str


@dataclass
class _Slot:
    """One program, through its repairs."""

    source: str = ""
    problems: list[str] = field(default_factory=list)
    # The version with no fault and the fewest weaknesses so far, and the round that gave it.
    best: tuple[str, Trial, int] | None = None


class _Workshop:
    """The programs of one criterion."""

    def __init__(self, draft: Draft, real: Sequence[CaseInput], entailment: LocalModel | None) -> None:
        self.draft = draft
        self.admission = Admission(draft.criterion, draft.examples, real, entailment)
        self.slots: list[_Slot] = []

    def submit(self, slot: _Slot, source: str | None, round_number: int) -> None:
        if source is None:
            slot.problems = [_NO_CODE, *(problem for problem in slot.problems if problem != _NO_CODE)]
            return
        trial = self.admission.trial(source)
        faults = trial.faults or self._duplicate_faults(slot, trial)
        slot.source, slot.problems = source, faults or trial.weaknesses
        if not faults and (slot.best is None or len(trial.weaknesses) < len(slot.best[1].weaknesses)):
            slot.best = (source, trial, round_number)

    def _duplicate_faults(self, slot: _Slot, trial: Trial) -> list[str]:
        accepted = [other.best for other in self.slots if other is not slot and other.best]
        twins = [source for source, other, _ in accepted if are_duplicates(other.scores, trial.scores)]
        return [_DUPLICATE.format(source.partition("\n")[0].strip('" ')[:120]) for source in twins[:1]]

    def finish(self, author: str) -> tuple[Draft, list[Rejection]]:
        kept = [slot.best for slot in self.slots if slot.best]
        rejections = [Rejection(self.draft.criterion.text, slot.problems[0]) for slot in self.slots if not slot.best]
        repaired = sum(round_number > 0 for _, _, round_number in kept)
        counts = {"accepted": len(kept) - repaired, "repaired": repaired, "rejected": len(rejections)}
        draft = replace(self.draft, programs=tuple(Written(source, author) for source, _, _ in kept), counts=counts)
        if not kept:
            draft = draft.given_up("no program that the model wrote passed the checks")
        elif weak := sum(bool(trial.weaknesses) for _, trial, _ in kept):
            note = f"{weak} of {len(kept)} programs can be moved by padding or length; see `judgec audit`"
            draft = draft.with_criterion(note=note)
        return draft, rejections


def synthesize(
    model: Model,
    description: str,
    draft: Draft,
    real: Sequence[CaseInput],
    *,
    programs: int,
    repairs: int,
    report: Callable[[str], None],
    entailment: LocalModel | None,
) -> Steps[tuple[Draft, list[Rejection]]]:
    """The draft with the programs that pass the checks, and why the others did not."""
    shop, criterion = _Workshop(draft, real, entailment), draft.criterion
    entails = entailment is not None
    # Two right programs for an exact criterion would be duplicates.
    count = 1 if criterion.kind == "exact" else programs
    # Half of the pairs are held back, so that a program cannot pass by memorising.
    shown = draft.examples[: len(draft.examples) // 4 * 2]
    report(f"writing programs for {criterion.text!r}")
    (reply,) = yield [
        Call(model, programs_request(description, criterion, shown, real[:_ROWS_SHOWN], count, entails=entails))
    ]
    sources: list[str | None] = [*programs_in(reply)[:count]]
    for source in sources or [None]:
        shop.slots.append(_Slot(problems=[f"The call failed: {reply.problem}."] if reply.failure else []))
        if not reply.failure:
            shop.submit(shop.slots[-1], source, 0)
    for round_number in range(1, repairs + 1):
        if not (failing := [slot for slot in shop.slots if slot.problems]):
            break
        report(f"repair round {round_number}: {len(failing)} programs for {criterion.text!r}")
        replies = yield [
            Call(model, repair_request(criterion, s.source, s.problems, round_number, entails=entails)) for s in failing
        ]
        for slot, reply in zip(failing, replies, strict=True):
            if not reply.failure:
                shop.submit(slot, extract_code(reply.text), round_number)
    return shop.finish(f"model:{model.name}")


def programs_in(reply: Reply) -> list[str]:
    blocks = [token.content for token in MarkdownIt().parse(reply.text) if token.type == "fence"]
    programs = [block.strip() + "\n" for block in blocks if "def judge" in block]
    return programs or list(filter(None, [extract_code(reply.text)]))
