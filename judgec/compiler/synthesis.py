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

    def __init__(self, draft: Draft, real: Sequence[CaseInput]) -> None:
        self.draft = draft
        self.admission = Admission(draft.criterion, draft.examples, real)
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

    def finish(self, author: str) -> list[Rejection]:
        kept = [slot.best for slot in self.slots if slot.best]
        rejections = [Rejection(self.draft.criterion.text, slot.problems[0]) for slot in self.slots if not slot.best]
        repaired = sum(round_number > 0 for _, _, round_number in kept)
        self.draft.programs = [Written(source, author) for source, _, _ in kept]
        self.draft.counts = {"accepted": len(kept) - repaired, "repaired": repaired, "rejected": len(rejections)}
        if not kept:
            self.draft.give_up("no program that the model wrote passed the checks")
        elif weak := sum(bool(trial.weaknesses) for _, trial, _ in kept):
            note = f"{weak} of {len(kept)} programs can be moved by padding or length; see `judgec audit`"
            self.draft.criterion = replace(self.draft.criterion, note=note)
        return rejections


def synthesize(
    model: Model,
    description: str,
    drafts: Sequence[Draft],
    real: Sequence[CaseInput],
    *,
    programs: int,
    repairs: int,
    report: Callable[[str], None],
) -> list[Rejection]:
    """Gives each draft the programs that pass the checks. Every round asks about all criteria at once."""
    shops = [_Workshop(draft, real) for draft in drafts]
    # Two right programs for an exact criterion would be duplicates.
    counts = [1 if draft.criterion.kind == "exact" else programs for draft in drafts]
    requests = [
        # Half of the pairs are held back, so that a program cannot pass by memorising.
        programs_request(
            description, draft.criterion, draft.examples[: len(draft.examples) // 4 * 2], real[:_ROWS_SHOWN], n
        )
        for draft, n in zip(drafts, counts, strict=True)
    ]
    for shop, count, reply in zip(shops, counts, model.ask(requests), strict=True):
        sources: list[str | None] = [*_programs_in(reply)[:count]]
        for source in sources or [None]:
            shop.slots.append(_Slot(problems=[f"The call failed: {reply.problem}."] if reply.failure else []))
            if not reply.failure:
                shop.submit(shop.slots[-1], source, 0)
    for round_number in range(1, repairs + 1):
        open_slots = [(shop, slot) for shop in shops for slot in shop.slots if slot.problems]
        if open_slots:
            report(f"repair round {round_number}: {len(open_slots)} programs")
        requests = [repair_request(shop.draft.criterion, s.source, s.problems, round_number) for shop, s in open_slots]
        for (shop, slot), reply in zip(open_slots, model.ask(requests), strict=True):
            if not reply.failure:
                shop.submit(slot, extract_code(reply.text), round_number)
    return [rejection for shop in shops for rejection in shop.finish(f"model:{model.name}")]


def _programs_in(reply: Reply) -> list[str]:
    blocks = [token.content for token in MarkdownIt().parse(reply.text) if token.type == "fence"]
    programs = [block.strip() + "\n" for block in blocks if "def judge" in block]
    return programs or list(filter(None, [extract_code(reply.text)]))
