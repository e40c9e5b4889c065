"""Carrying the programs of unchanged requirements over from an earlier compile."""

from dataclasses import replace

from judgec.compiler.draft import Draft, Written
from judgec.spec.bundle import Bundle, sha256
from judgec.spec.rubric import Requirement


def requirement_key(requirement: Requirement) -> str:
    """Names what a requirement asks. A change of weight alone needs no new program."""
    return sha256(repr((requirement.text, requirement.guidance, requirement.examples)))[:16]


def reused_drafts(previous: Bundle, requirement: Requirement, model_name: str | None) -> list[Draft]:
    """The earlier criteria of this requirement, or none if it is worth compiling again."""
    provenance = previous.manifest.provenance
    ids = provenance.get("requirements", {}).get(requirement_key(requirement), [])
    criteria = [criterion for criterion in previous.manifest.criteria if criterion.id in ids]
    entries = [entry for criterion in criteria for entry in criterion.programs]
    is_by_hand = any(entry.author == "hand" or entry.file in previous.edited_programs for entry in entries)
    is_by_model = any(entry.author.startswith("model:") for entry in entries)
    # Rules are free to run again, and naming another model is a request for its programs.
    if len(criteria) < len(ids) or not (is_by_hand or (is_by_model and model_name in (None, provenance.get("model")))):
        return []
    return [
        Draft(
            requirement,
            replace(criterion, programs=(), rule=requirement.rule, penalty=requirement.penalty),
            tuple(
                Written(previous.sources[each.file], each.author, each.written_sha256, each.file, each.tells_apart)
                for each in criterion.programs
            ),
            tuple(test.example for test in previous.tests if test.criterion == criterion.id),
            provenance.get("synthesis", {}).get(criterion.id, {}),
            is_reused=True,
        )
        for criterion in criteria
    ]
