"""`judgec.fit`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from judgec.api.arguments import FileName, JudgeLike, opened_judge, reading_only
from judgec.api.display import Shown, frame
from judgec.api.evaluating import observe_rows
from judgec.evaluation import fitting
from judgec.evaluation.card import RESISTANCE, Resistance
from judgec.evaluation.observed import Observations
from judgec.evaluation.recorded import Results
from judgec.judging.inputs import check_can_change
from judgec.judging.judge import Judge
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError, warn
from judgec.spec.folder import check_replaceable, write_folder
from judgec.spec.listener import SILENT, Listener
from judgec.spec.rows import Row
from judgec.voting.guard import Guard


class Fitted(Shown, Judge):
    """The new judge, which also tells what the fit did."""

    def __init__(self, before: Judge, fit: fitting.Fit) -> None:
        super().__init__(fit.bundle, workers=before.workers, limits=before.limits)
        self.before, self.fit, self.held_out = before.bundle, fit, fit.held_out

    def show(self) -> None:
        from judgec.reports.card_view import resistance_note
        from judgec.reports.console import console, plain
        from judgec.reports.eval_view import print_fit

        print_fit(self.before, self.fit)
        if self.resistance:
            console().print(plain(resistance_note(self.resistance)), soft_wrap=True)

    @property
    def resistance(self) -> Resistance | None:
        """What the audit's search found, after a fit with `resist`."""
        found = self.manifest.provenance.get(RESISTANCE)
        return Resistance(**found) if found else None

    def to_pandas(self) -> Any:
        """Each program's share of the score."""
        old, new = self.before.manifest.shares, self.manifest.shares
        return frame(({"before": share, "after": new.get(file, 0.0)} for file, share in old.items()), list(old))


def fit(
    judge: JudgeLike,
    rows: Any,
    *,
    output: FileName | None = None,
    target: str | None = None,
    labels_from: Results | None = None,
    method: fitting.Method | None = None,
    faster: bool = False,
    keep_all: bool = False,
    resist: bool = False,
    workers: int | None = None,
    run_code: bool = False,
    listener: Listener = SILENT,
    **options: Any,
) -> Fitted:
    """Learn a judge's weights, and from pass/fail labels its pass mark, as `judgec fit` does.

    `labels_from` is a file of results, or what `ask` returned. The options for reading, such as `mapping`, are the
    command's too.
    """
    reading = reading_only("fit", options)
    if faster and keep_all:
        raise JudgecError("--faster prunes programs, so it cannot go with --keep-all.", "Choose one.")
    if resist and (faster or method not in (None, "supervised")):
        raise JudgecError("--resist needs the supervised method, and cannot go with --faster.", "Leave one out.")
    if method not in (None, "supervised", "label-model", "majority"):
        raise JudgecError(f"There is no method {method!r}.", "Use supervised, label-model or majority.")
    if output:
        check_replaceable(Path(output))
    is_named = bool(target) or labels_from is not None
    with opened_judge(judge, workers, run_code=run_code) as loaded:
        check_can_change(loaded.bundle)
        source = reading.open(rows, listener, strict_labels=method in (None, "supervised") and not is_named)
        observed = observe_rows(loaded, source, target, labels_from, listener, timed=faster)
        guard = _guard(loaded, observed) if resist else None
    labelled = observed.labelled
    if (is_named or faster or resist) and not labelled.is_labelled.any():
        raise JudgecError(
            f"No row of {source.name} has a label in {labelled.source or 'label'}.", "Check --target and the ids."
        )
    if is_named and method not in (None, "supervised"):
        warn(f"The method {method} uses no labels, so those in {labelled.source} have no effect.")
    if failed := [each for each in observed if each.result.status == "error"]:
        warn(f"{len(failed)} rows failed and were left out. Row {failed[0].row.id}: {failed[0].result.errors[0]}")
    advance = partial(listener.advance, "Fitting")
    # The sums are small, and on a busy machine the threads of BLAS only wait for each other.
    with threadpool_limits(1, "blas"):
        fitted = fitting.fit(
            loaded.bundle, observed, method=method, faster=faster, prune=not keep_all, guard=guard, advance=advance
        )
    if resist:
        fitted = replace(
            fitted,
            bundle=_with_resistance(
                Judge(fitted.bundle, limits=loaded.limits, run_code=loaded.run_code), labelled.rows
            ),
        )
    if fitted.bundle.manifest.voting.labelled:
        listener.say("labels", labelled.whose)
    if fitted.held_out and fitted.held_out.got_worse:
        warn(f"The held-out {fitted.held_out.metric} got worse with this fit. Keep the old judge, or label more rows.")
    if output:
        write_folder(fitted.bundle, Path(output))
    return Fitted(loaded, fitted)


def _guard(judge: Judge, observed: Observations) -> Guard:
    from judgec.auditing.resistance import Spoilt

    spoilt = Spoilt(judge.manifest, observed.labelled.rows)
    return spoilt.guard(judge.manifest, judge.sandbox.run(spoilt.cases))


def _with_resistance(judge: Judge, rows: Sequence[Row]) -> Bundle:
    from judgec.auditing.resistance import measure_resistance

    found = measure_resistance(judge, rows)
    provenance = {**judge.manifest.provenance, **({RESISTANCE: found._asdict()} if found else {})}
    return replace(judge.bundle, manifest=replace(judge.manifest, provenance=provenance)).validated()
