"""`judgec.fit`."""

from pathlib import Path
from typing import Any

from judgec.api.arguments import FileName, JudgeLike, opened_judge, reading_only
from judgec.api.display import Shown, frame
from judgec.api.evaluating import observe_rows
from judgec.evaluation import fitting
from judgec.evaluation.recorded import Results
from judgec.judging.inputs import check_can_change
from judgec.judging.judge import Judge
from judgec.spec.errors import JudgecError, warn
from judgec.spec.folder import check_replaceable, write_folder
from judgec.spec.listener import SILENT, Listener


class Fitted(Shown, Judge):
    """The new judge, which also tells what the fit did."""

    def __init__(self, before: Judge, fit: fitting.Fit) -> None:
        super().__init__(fit.bundle, workers=before.workers, limits=before.limits)
        self.before, self.fit, self.held_out = before.bundle, fit, fit.held_out

    def show(self) -> None:
        from judgec.reports.eval_view import print_fit

        print_fit(self.before, self.fit)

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
    if method not in (None, "supervised", "label-model", "majority"):
        raise JudgecError(f"There is no method {method!r}.", "Use supervised, label-model or majority.")
    if output:
        check_replaceable(Path(output))
    is_named = bool(target) or labels_from is not None
    with opened_judge(judge, workers, run_code=run_code) as loaded:
        check_can_change(loaded.bundle)
        source = reading.open(rows, listener, strict_labels=method in (None, "supervised") and not is_named)
        observed = observe_rows(loaded, source, target, labels_from, listener, timed=faster)
    labelled = observed.labelled
    if (is_named or faster) and not labelled.is_labelled.any():
        raise JudgecError(
            f"No row of {source.name} has a label in {labelled.source or 'label'}.", "Check --target and the ids."
        )
    if is_named and method not in (None, "supervised"):
        warn(f"The method {method} uses no labels, so those in {labelled.source} have no effect.")
    if failed := [each for each in observed if each.result.status == "error"]:
        warn(f"{len(failed)} rows failed and were left out. Row {failed[0].row.id}: {failed[0].result.errors[0]}")
    fitted = fitting.fit(loaded.bundle, observed, method=method, faster=faster, prune=not keep_all)
    if fitted.bundle.manifest.voting.labelled:
        listener.say("labels", labelled.whose)
    if fitted.held_out and fitted.held_out.got_worse:
        warn(f"The held-out {fitted.held_out.metric} got worse with this fit. Keep the old judge, or label more rows.")
    if output:
        write_folder(fitted.bundle, Path(output))
    return Fitted(loaded, fitted)
