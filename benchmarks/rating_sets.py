"""`summary`, `dialogue` and `story` against human ratings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from cross_validation import FOLDS, UNEDITED, fold_of, is_development, observed_on, rescored
from tables import print_table

from judgec.data import read_rows
from judgec.evaluation.fitting import fit
from judgec.evaluation.labelled_set import LabelledSet, group_key
from judgec.evaluation.observed import Observations
from judgec.spec.bundle import Bundle
from judgec.spec.rows import Row
from judgec.stats.agreement import spearman_of
from judgec.stats.basics import group_numbers
from judgec.stats.resampling import weighted_interval

# Each judge's set, and the LLM whose ratings are recorded in it.
SETS = {"summary": ("summeval", "gpt-4o"), "dialogue": ("topicalchat", "g-eval-gpt-3.5"), "story": ("hanna", "chatgpt")}


def scores_of(observed: Observations) -> np.ndarray:
    """An abstention gets the median score, so that it neither helps nor drops out."""
    scores = np.array([each.result.score for each in observed], dtype=float)
    return np.nan_to_num(scores, nan=np.nanmedian(scores))


def fitted_scores(bundle: Bundle, observed: Observations, quality: str) -> np.ndarray:
    """Each fold's weights have a scale of their own, so a score is given as its percentile among the training rows."""
    rated = observed.against(LabelledSet.read(observed.labelled.rows, f"ratings.{quality}"))
    folds = np.array([fold_of(each.row) for each in rated])
    percentiles = np.zeros(len(rated))
    for fold in range(FOLDS):
        tested = folds == fold
        fitted = fit(bundle, rated.subset(~tested), hold_out=False).bundle
        scores = scores_of(rescored(rated, bundle, fitted))
        percentiles[tested] = np.searchsorted(np.sort(scores[~tested]), scores[tested]) / np.sum(~tested)
    return percentiles


def mean_spearman(scores: np.ndarray, ratings: np.ndarray, rows: Sequence[Row], chosen: np.ndarray) -> str:
    """Over the qualities, which are the first axis, with an interval from resampling prompts."""
    by_quality = list(map(spearman_of, scores[:, chosen], ratings[:, chosen]))
    groups = group_numbers(list(map(group_key, rows)))[chosen]
    value, low, high = weighted_interval(lambda weights: np.mean([each(weights) for each in by_quality]), groups)
    return f"{value:.3f} ({low:.2f}–{high:.2f})"


def report_ratings(data: Path) -> None:
    table = []
    for judge, (name, llm) in SETS.items():
        rows = list(read_rows(data / "ratings" / f"{name}.jsonl"))
        qualities = list(rows[0].get("recorded")[llm])
        ratings = np.array([[row.get("ratings")[quality] for row in rows] for quality in qualities])
        unedited, final = observed_on(UNEDITED / judge, rows), observed_on(judge, rows)
        columns = [
            [[len(row.responses[0]) for row in rows]] * len(qualities),
            [[row.get(f"recorded.{llm}.{quality}") for row in rows] for quality in qualities],
            [scores_of(unedited[1])] * len(qualities),
            [fitted_scores(*unedited, quality) for quality in qualities],
            [scores_of(final[1])] * len(qualities),
            [fitted_scores(*final, quality) for quality in qualities],
        ]
        read = np.array([is_development(row) for row in rows])
        abstained = np.array([each.result.score is None for each in final[1]])
        parts = {f"`{judge}` on {name}": read | True, "half that was read": read, "half never read": ~read}
        for part, chosen in parts.items():
            cells = [mean_spearman(np.array(scores, dtype=float), ratings, rows, chosen) for scores in columns]
            table.append([part, chosen.sum(), *cells, abstained[chosen].sum()])
    header = ["", "n", "Length", "Recorded LLM", "Unedited", "Unedited, fitted", "Shipped", "Fitted", "Abstentions"]
    print_table("Ratings", header, table)
