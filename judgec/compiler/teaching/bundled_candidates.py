"""The bundled judges' programs, as candidates for a criterion."""

from collections.abc import Iterator
from dataclasses import replace

from judgec.compiler.qualities import find_quality
from judgec.compiler.teaching.bench import Bench, Task
from judgec.compiler.teaching.selection import Candidate, observed_alone, standing
from judgec.judges_library.search import BUNDLED
from judgec.judging.inputs import readers
from judgec.spec.bundle import Bundle, sha256
from judgec.spec.manifest import Criterion
from judgec.spec.traces import reads_traces

# On the teaching rows alone, in standard errors. The selecting rows must then confirm it.
_PROMISING = 1.65
_MOST_OFFERED = 6


def bundled_candidates(bundle: Bundle, bench: Bench, task: Task) -> list[Candidate]:
    """For a common quality, its own programs. For any other criterion, the whole judges and single criteria that
    follow the teaching rows' labels best."""
    donors = dict(_donors(bench, entails=bundle.manifest.entailment is not None))
    named, unnamed = [], []
    for criterion in task.open(bundle):
        if quality := find_quality(criterion.text):
            if quality.judge in donors and criterion.kind != "exact":
                named.append(_candidate(criterion, quality.judge, donors[quality.judge], quality.criterion))
                if quality.judge == "grounded" and "faithful" in donors:
                    named.append(_candidate(criterion, "faithful", donors["faithful"], None))
        elif criterion.kind != "exact":
            unnamed.append(criterion)
    if not unnamed:
        return named
    # Labels of the whole response cannot say which criterion a program speaks for, so it goes to the broadest.
    criterion = max(unnamed, key=lambda each: (not each.rule, each.weight))
    offers = [_candidate(criterion, name, donor, None) for name, donor in donors.items()]
    offers += [
        _candidate(criterion, name, donor, each.id)
        for name, donor in donors.items()
        for each in donor.manifest.criteria
        if each.programs and len(donor.manifest.criteria) > 1
    ]

    def promise(offer: Candidate) -> float:
        observed = observed_alone(bundle, bench, task, offer)
        return 0.0 if observed.has_failed.any() else standing(observed.subset(bench.is_teaching))

    ranked = sorted(((promise(offer), at) for at, offer in enumerate(offers)), reverse=True)
    return named + [offers[at] for value, at in ranked[:_MOST_OFFERED] if value >= _PROMISING]


def _donors(bench: Bench, *, entails: bool) -> Iterator[tuple[str, Bundle]]:
    """The latest version of each bundled judge that runs no code, and has its inputs, a local model included."""
    lacking = [
        name for name in ("context", "reference") if not any(getattr(case, name) for case in bench.columns.cases)
    ]
    lacking += ["code"] if entails else ["code", "entailment"]
    has_traces = any(case.trace for case in bench.columns.cases)
    for name, entry in {entry.name: entry for entry in BUNDLED.entries()}.items():
        donor = entry.read()
        is_suited = not donor.manifest.per_row and (has_traces or not reads_traces(donor.sources.values()))
        if donor.sources and is_suited and not any(readers(donor, field) for field in lacking):
            yield name, donor


def _candidate(criterion: Criterion, judge: str, donor: Bundle, only: str | None) -> Candidate:
    shares = donor.manifest.shares
    entries = [entry for each in donor.manifest.criteria if only in (None, each.id) for entry in each.programs]
    sources = {
        replace(
            entry,
            weight=shares[entry.file] or 1e-3,
            author="bundled",
            written_sha256=sha256(donor.sources[entry.file]),
            chosen_by_rows=True,
        ): donor.sources[entry.file]
        for entry in entries
    }
    return Candidate(f"the bundled {judge}" + f"/{only}" * bool(only), criterion, sources)
