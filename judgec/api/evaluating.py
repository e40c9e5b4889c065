"""`judgec.evaluate`."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from judgec.api.arguments import FileName, JudgeLike, opened_judge, reading_only
from judgec.api.display import Shown, frame
from judgec.data import RowSource
from judgec.evaluation.fitting import without_flattery
from judgec.evaluation.labelled_set import LabelledSet
from judgec.evaluation.observed import Observations, observe
from judgec.evaluation.recorded import Results, from_column, from_results, name_of
from judgec.evaluation.report_card import ReportCard, report_card
from judgec.evaluation.trust import Trust, trust_report
from judgec.judging.inputs import watching_inputs
from judgec.judging.judge import Judge
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.listener import SILENT, Listener
from judgec.training.distill import is_reward_model, score_rows


@dataclass(frozen=True, repr=False)
class Evaluation(Shown):
    card: ReportCard
    trust: Trust

    def show(self) -> None:
        from judgec.reports.eval_view import print_report_card
        from judgec.reports.trust_view import print_trust

        print_report_card(self.card)
        print_trust(self.trust)

    def to_dict(self) -> dict[str, Any]:
        return {**self.card.to_dict(), "trust": self.trust.to_dict()}

    def to_pandas(self) -> Any:
        """The judge, the baselines, and each subset and program, with their 95% intervals."""
        card = self.card
        kinds = {"judge": [card.overall], "baseline": card.baselines, "subset": card.subsets, "program": card.programs}
        lines = [(kind, line) for kind, own in kinds.items() for line in own]
        figures = (dict(zip((card.metric, "low", "high"), line.estimate or (), strict=False)) for _, line in lines)
        records = (
            {"kind": kind, **own, "n": line.n, "decided": line.coverage}
            for (kind, line), own in zip(lines, figures, strict=True)
        )
        return frame(records, [line.name for _, line in lines])


class Verdicts(NamedTuple):
    """Where the verdicts to study come from: just one of the first three."""

    judge: "JudgeLike | None"
    results: Results | None
    column: str | None
    workers: int | None
    run_code: bool = False

    def observe(
        self, rows: RowSource, target: str | None, labels_from: Results | None, listener: Listener
    ) -> tuple[str, Bundle | None, Observations]:
        """The judge's name, its content if it is made of programs, and every row with its verdict and label."""
        judge, results, column, workers, run_code = self
        if sum(each is not None for each in (judge, results, column)) != 1:
            raise JudgecError("Give the data, and just one of a judge, --results and --column.")
        model_folder = Path(judge) if isinstance(judge, str | os.PathLike) and is_reward_model(judge) else None
        if judge is not None and not model_folder:
            with opened_judge(judge, workers, run_code=run_code) as loaded:
                return loaded.name, loaded.bundle, observe_rows(loaded, rows, target, labels_from, listener)
        labelled = LabelledSet.read(rows, target, labels_from)
        if model_folder:
            name, found = model_folder.name, tuple(result for _, result in score_rows(model_folder, labelled.rows))
        elif results is not None:
            name, found = name_of(results), tuple(from_results(results, labelled.rows))
        else:
            name, found = str(column), tuple(from_column(str(column), labelled.rows))
        return name, None, Observations(labelled, found)


def observe_rows(
    judge: Judge,
    rows: RowSource,
    target: str | None,
    labels_from: Results | None,
    listener: Listener,
    timed: bool = False,
) -> Observations:
    labelled = LabelledSet.read(watching_inputs(judge.bundle, rows, rows.unused), target, labels_from)
    return observe(judge, labelled, timed=timed, advance=lambda done, total: listener.advance("Judging", done, total))


def evaluate(
    judge: "JudgeLike | None" = None,
    rows: Any = None,
    *,
    target: str | None = None,
    labels_from: Results | None = None,
    results: Results | None = None,
    column: str | None = None,
    system: str | None = None,
    scale: tuple[float, float] | None = None,
    workers: int | None = None,
    run_code: bool = False,
    html: FileName | None = None,
    listener: Listener = SILENT,
    **options: Any,
) -> Evaluation:
    """Measure agreement with labels beside the baselines, as `judgec eval` does.

    With no `judge`, it measures the verdicts in `results` (a file, or what `run` or `ask` returned) or in `column`.
    """
    reading = reading_only("evaluate", options)
    source = reading.open(rows, listener, strict_labels=not target and labels_from is None)
    verdicts = Verdicts(judge, results, column, workers, run_code)
    name, bundle, observed = verdicts.observe(source, target, labels_from, listener)
    labelled = observed.labelled
    if not labelled.is_labelled.any():
        is_unproven = bundle and not bundle.manifest.voting.labelled
        raise JudgecError(
            f"No row of {source.name} has a label{f' in {labelled.source}' if labelled.source else ''}."
            + f" {name} has never been checked against labels." * bool(is_unproven),
            "Give pairs a `label` of a, b or tie, name a field with --target, or label rows in `judgec studio`.",
        )
    unseen = bundle and without_flattery(bundle, observed)
    observed, is_crossed = unseen or observed, bool(unseen)
    card = report_card(observed, name, bundle, is_cross_validated=is_crossed)
    trust = trust_report(observed, system=system, scale=scale, bundle=bundle, is_cross_validated=is_crossed)
    if html:
        from judgec.reports.html.eval_page import write_eval_page

        run_code = run_code or (isinstance(judge, Judge) and judge.run_code)
        write_eval_page(Path(html), card, trust, bundle, source.name, run_code=run_code)
    return Evaluation(card, trust)
