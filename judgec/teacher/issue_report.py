"""The qualitative report as data, and its file format."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from judgec.spec.errors import JudgecError
from judgec.spec.files import read_text
from judgec.teacher.issue_types import IssueType

ISSUES_FORMAT = 1

Outcome = Literal["issue", "unassigned", "no issue", "not selected", "error"]

_MAX_REPORT_BYTES = 1_000_000_000


@dataclass
class Finding:
    """What became of one response. `position` is its place in a pair or group."""

    id: str | int
    position: int
    outcome: Outcome
    type: str | None = None
    summary: str = ""
    analysis: str = ""
    # Why it is an error, unassigned or not selected.
    note: str = ""
    # Excerpts, and the fingerprint of the whole prompt.
    prompt: str = ""
    response: str = ""
    prompt_hash: str = ""


@dataclass
class IssueReport:
    model: str
    types: list[IssueType]
    findings: list[Finding]

    def outcomes(self) -> Counter[Outcome]:
        return Counter(finding.outcome for finding in self.findings)

    def ranked(self) -> list[tuple[IssueType, list[Finding]]]:
        """Each type with its members in this batch, commonest first."""
        members: dict[str | None, list[Finding]] = {kind.id: [] for kind in self.types}
        for finding in self.findings:
            members.setdefault(finding.type, []).append(finding)
        return sorted(((kind, members[kind.id]) for kind in self.types), key=lambda entry: -len(entry[1]))

    def types_so_far(self) -> list[IssueType]:
        """The types as a later batch continues them."""
        return [IssueType(kind.id, kind.name, kind.description, kind.earlier + len(own)) for kind, own in self.ranked()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": ISSUES_FORMAT,
            "kind": "issues",
            "model": self.model,
            "outcomes": dict(self.outcomes()),
            "types": [
                {**asdict(kind), "count": len(own), "rows": [finding.id for finding in own]}
                for kind, own in self.ranked()
            ],
            "rows": [asdict(finding) for finding in self.findings],
        }


def read_report(path: Path) -> IssueReport:
    not_a_report = JudgecError(f"{path} is not an issues report.", "Give the JSON file that `judgec issues -o` wrote.")
    try:
        stored = json.loads(read_text(path, _MAX_REPORT_BYTES))
        if stored["kind"] != "issues":
            raise not_a_report
        if stored["format"] > ISSUES_FORMAT:
            raise JudgecError(f"{path} was written by a newer judgec.", "Upgrade judgec to read it.")
        types = [
            IssueType(str(entry["id"]), str(entry["name"]), str(entry["description"]), int(entry.get("earlier", 0)))
            for entry in stored["types"]
        ]
        fields = Finding.__dataclass_fields__
        findings = [Finding(**{key: row[key] for key in fields if key in row}) for row in stored["rows"]]
        return IssueReport(str(stored["model"]), types, findings)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise not_a_report from None
