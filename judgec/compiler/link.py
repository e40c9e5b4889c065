"""Putting finished criteria together as a judge: ids, file names, weights and provenance."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from judgec.compiler.draft import Draft
from judgec.compiler.reuse import requirement_key
from judgec.compiler.scopes import scoped
from judgec.kit import Text
from judgec.spec.bundle import WHOLE_RUBRIC, Bundle, Test, sha256
from judgec.spec.folder import slug
from judgec.spec.manifest import Criterion, Decision, Manifest, ProgramEntry
from judgec.spec.rubric import Rubric

_NOT_IN_IDS = frozenset(
    {"a", "an", "the", "response", "reply", "answer", "output", "it", "its", "is", "are", "be", "should", "must"}
    | {"does", "do", "has", "have", "that", "of", "to", "in", "with", "and", "or"}
)
_WORDS_IN_AN_ID = 5

# A lone weight up to this is taken as so many times the others. A larger one is points on some other scale.
_MOST_TIMES = 10


def link(rubric: Rubric, drafts: Sequence[Draft], provenance: dict[str, Any]) -> Bundle:
    criteria: dict[str, Criterion] = {}
    sources: dict[str, str] = {}
    tests = [Test(WHOLE_RUBRIC, example) for example in rubric.examples]
    requirements: dict[str, list[str]] = {}
    for draft, weight in zip(drafts, _weights(drafts), strict=True):
        name = _unused(slug(draft.criterion.id) or _id_from(draft.criterion.text), criteria)
        entries = []
        for number, program in enumerate(draft.programs, start=1):
            stem = program.name.removeprefix("programs/").removesuffix(".py")
            stem = stem or (f"{name}_{number}" if len(draft.programs) > 1 else name)
            file = f"programs/{_unused(stem, [taken[len('programs/') : -len('.py')] for taken in sources])}.py"
            sources[file] = program.source if draft.is_reused else scoped(program.source, draft.criterion.text)
            written = program.written_sha256 or ("" if program.author == "hand" else sha256(sources[file]))
            entries.append(
                ProgramEntry(file, author=program.author, written_sha256=written, tells_apart=program.tells_apart)
            )
        is_stated = draft.requirement.weight is not None or weight == 0
        criteria[name] = replace(draft.criterion, id=name, programs=(*entries,), weight=weight, weight_stated=is_stated)
        tests += [Test(name, example) for example in draft.examples]
        requirements.setdefault(requirement_key(draft.requirement), []).append(name)
    synthesis = {name: draft.counts for name, draft in zip(criteria, drafts, strict=True) if draft.counts}
    record = provenance | {"rubric_sha256": sha256(rubric.source), "requirements": requirements, "synthesis": synthesis}
    named = list(zip(criteria, drafts, strict=True))
    reading = {
        "read_from": {name: draft.requirement.read_from for name, draft in named if draft.requirement.read_from},
        "unclear": {name: draft.requirement.doubt for name, draft in named if draft.requirement.doubt},
        "not_scored": list(rubric.not_scored),
    }
    record |= {key: value for key, value in reading.items() if value}
    manifest = Manifest(slug(rubric.name) or "judge", (*criteria.values(),), rubric.description)
    manifest = replace(manifest, provenance=record, decision=Decision.of(rubric))
    return Bundle(manifest, sources, rubric.source).with_tests(tests).validated()


def _weights(drafts: Sequence[Draft]) -> list[float]:
    """A stated weight is shared by the criteria of its requirement. Beside stated weights, a criterion without one
    gets their mean, and a veto gets none: it is a gate, not a share of the score."""
    parts = Counter(id(draft.requirement) for draft in drafts)
    stated = [
        None if draft.requirement.weight is None else draft.requirement.weight / parts[id(draft.requirement)]
        for draft in drafts
    ]
    earning = [weight for weight, draft in zip(stated, drafts, strict=True) if weight and not draft.criterion.penalty]
    if not earning:
        return [1.0 if weight is None else weight for weight in stated]
    # Were the others to get the mean of one weight, stating it would change nothing.
    is_one = len({draft.requirement.weight for draft in drafts if not draft.criterion.penalty} - {None}) == 1
    usual = 1.0 if is_one and max(earning) <= _MOST_TIMES else fmean(earning)
    return [
        weight if weight is not None else 0.0 if draft.criterion.vetoes else usual
        for weight, draft in zip(stated, drafts, strict=True)
    ]


def _id_from(text: str) -> str:
    words = [word.replace("'", "") for word in Text(text).words if word not in _NOT_IN_IDS]
    return slug(" ".join(words[:_WORDS_IN_AN_ID])) or "criterion"


def _unused(name: str, taken: Collection[str]) -> str:
    candidates = (name, *(f"{name}_{number}" for number in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if candidate not in taken)
