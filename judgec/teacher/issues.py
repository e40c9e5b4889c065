"""The qualitative judge (arXiv 2506.09147): each response's main issue, and the types that the issues fall into."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from judgec.evaluation.labelled_set import group_key
from judgec.evaluation.labels import as_number
from judgec.judging.judge import Judge
from judgec.llm import Model, Request
from judgec.llm.steps import Estimate, Steps, ask, finish
from judgec.llm.verdicts import keyword, last_value, without_verdict
from judgec.spec.errors import JudgecError
from judgec.spec.rows import Row
from judgec.teacher import prompts
from judgec.teacher.issue_report import Finding, IssueReport
from judgec.teacher.issue_types import IssueType, cluster, most_calls
from judgec.teacher.method import estimate, in_waves

_SYSTEM = f"You are an expert at error analysis of a system's responses to tasks. {prompts.DATA_RULE}"
_NO_ISSUE = re.compile(r"\W*(?:none|n/a|no (?:\w+ ){0,2}issues?(?: found| visible)?)(?:\W*$|\s*[.(–—-])", re.IGNORECASE)
_EXCERPT = 600
_LONGEST_SUMMARY = 500
_TOKENS_PER_SUMMARY = 60


class Suspect(NamedTuple):
    """One response of a row. One that has a `finding` already is reported without a call."""

    row: Row
    position: int
    finding: Finding | None = None


@dataclass(frozen=True)
class Analyst:
    model: Model
    # What the task is and what matters in it, in the user's words.
    notes: str = ""
    wave: int = 25

    def report(self, suspects: Iterable[Suspect], known: Sequence[IssueType] = ()) -> IssueReport:
        """A finding for every suspect. `known` are the types of an earlier report, to be continued."""
        findings = list(in_waves(self.model, suspects, self._analyse, lambda suspect: int(suspect.finding is None)))
        open_findings = [finding for finding in findings if finding.outcome == "unassigned"]
        sorting = finish(cluster(self.model, [finding.summary for finding in open_findings], known, self.wave))
        for finding in open_findings:
            if finding.summary in sorting.placed:
                finding.outcome, finding.type = "issue", sorting.placed[finding.summary]
            else:
                finding.note = sorting.unplaced[finding.summary]
        return IssueReport(self.model.name, sorting.types, findings)

    def estimate(self, suspects: Iterable[Suspect]) -> Estimate:
        total = estimate((each.row, self._analyse(each), 1) for each in suspects if each.finding is None)
        sorting = most_calls(total.rows, self.wave)
        total.calls += sorting
        total.prompt_tokens += sorting * self.wave * _TOKENS_PER_SUMMARY
        return total

    def _analyse(self, suspect: Suspect) -> Steps[Finding]:
        row, position, settled = suspect
        if settled:
            return settled
        response = row.responses[position]
        shown = prompts.joined(
            prompts.background(row), prompts.sections({"Response": prompts.response(prompts.texts(row)[position])})
        )
        word = keyword("Issue", shown)
        ending = (
            f'End with one line: "{word}:" followed by one sentence on the single most important issue, '
            'which can be understood without the response, or by "none" if it has no real issue.'
        )
        reminder = f'Say it again in one sentence, and begin your reply with "{word}:".'
        question = f"What is wrong with the response? Reason briefly, and only from what you can see here. {ending}"
        user = prompts.joined(prompts.sections({"Notes on the task": self.notes}), shown, question)
        answer = yield from ask(
            self.model, Request.of(_SYSTEM, user), lambda text: last_value(text, word) or None, reminder
        )
        finding = Finding(row.id, position, "error", note=answer.problem)
        finding.prompt, finding.response = _excerpt(row.prompt), _excerpt(response)
        finding.prompt_hash = group_key(row)
        if answer.value:
            finding.analysis = without_verdict(answer.text, word)
            if _NO_ISSUE.match(answer.value):
                finding.outcome = "no issue"
            else:
                finding.outcome, finding.summary = "unassigned", answer.value[:_LONGEST_SUMMARY]
        return finding


def every_response(rows: Iterable[Row]) -> Iterator[Suspect]:
    """All the responses, except the preferred one of a labelled pair."""
    for row in rows:
        if row.problem:
            yield Suspect(row, 0, Finding(row.id, 0, "error", note=row.problem))
        for position in range(len(row.responses)):
            preferred = row.shape == "pair" and row.label == "ab"[position]
            yield passed_over(row, position, "the label prefers it") if preferred else Suspect(row, position)


def passed_over(row: Row, position: int, why: str) -> Suspect:
    return Suspect(row, position, Finding(row.id, position, "not selected", note=why))


def _excerpt(text: str) -> str:
    half = _EXCERPT // 2
    return text if len(text) <= _EXCERPT else f"{text[:half]} […] {text[-half:]}"


def failed_by_judge(judge: Judge, rows: Iterable[Row], below: float) -> Iterator[Suspect]:
    """The responses that the judge scores below a threshold, or that break one of its rules."""
    for row, outcomes in judge.outcomes(rows):
        if row.problem:
            yield from every_response([row])
        for position, score in enumerate(map(judge.combiner.score, outcomes)):
            if score.status == "error":
                yield Suspect(row, position, Finding(row.id, position, "error", note="; ".join(score.errors)))
            elif score.score is None:
                yield passed_over(row, position, "the judge abstained")
            elif score.passes(below, allow_unchecked=True):
                yield passed_over(row, position, f"it scored {score.score:.3g}")
            else:
                yield Suspect(row, position)


def failed_by_field(rows: Iterable[Row], name: str, below: float) -> Iterator[Suspect]:
    """The responses of rows whose field `name` is a number below a threshold, or says that they failed."""
    found = False
    for suspect in every_response(rows):
        row, position, settled = suspect
        value = row.get(name)
        number = as_number(value)
        found |= number is not None
        if settled:
            yield suspect
        elif number is None:
            yield Suspect(
                row, position, Finding(row.id, position, "error", note=f"`{name}` is {value!r:.40}, not a score")
            )
        else:
            yield suspect if number < below else passed_over(row, position, f"`{name}` is {value}")
    if not found:
        raise JudgecError(f"No row has a score in `{name}`.", "Name a field that holds numbers, or pass and fail.")
