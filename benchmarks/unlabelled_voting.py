"""Voting with no labels: the label model, majority vote and Snorkel's, on the same votes."""

import importlib.util
from collections.abc import Callable

import numpy as np
from cross_validation import FOLDS, cross_validated, fold_of
from pair_sets import Sets
from pair_verdicts import HALVES, Verdicts, mean_of_sets
from tables import print_table

from judgec.evaluation.observed import Observations
from judgec.voting.label_model import LabelModel
from judgec.voting.majority import cast_votes

# Learns from some votes, and gives a direction for each row of others.
Combine = Callable[[np.ndarray, np.ndarray], np.ndarray]


def majority(_training: np.ndarray, votes: np.ndarray) -> np.ndarray:
    return np.sign(votes.sum(axis=1))


def label_model(training: np.ndarray, votes: np.ndarray) -> np.ndarray:
    return np.sign(votes @ LabelModel().vote_weights(training))


def snorkel(training: np.ndarray, votes: np.ndarray) -> np.ndarray:
    from snorkel.labeling.model import LabelModel as SnorkelModel

    def coded(matrix: np.ndarray) -> np.ndarray:
        return np.select([matrix > 0, matrix < 0], [1, 0], -1)

    model = SnorkelModel(cardinality=2, verbose=False)
    model.fit(coded(training), n_epochs=500, seed=0, progress_bar=False)
    return np.sign(model.predict_proba(coded(votes))[:, 1] - 0.5)


def combined(combine: Combine, observed: Observations) -> Verdicts:
    scores = np.array([[outcome.scores for outcome in each.outcomes] for each in observed], dtype=float)
    votes = cast_votes(np.nan_to_num(scores[:, 0] - scores[:, 1]))
    folds = np.array([fold_of(each.row) for each in observed])
    directions = np.zeros(len(observed))
    for fold in range(FOLDS):
        directions[folds == fold] = combine(votes[folds != fold], votes[folds == fold])
    decided = [at for at, each in enumerate(observed) if each.row.label != "tie"]
    return Verdicts([observed[at].row for at in decided], directions[decided])


def report_voting(final: Sets) -> None:
    methods = {"Majority vote": majority, "Snorkel": snorkel, "Label model": label_model}
    if not importlib.util.find_spec("snorkel"):
        print("\nSnorkel is left out: `pip install snorkel` adds it.")
        del methods["Snorkel"]
    columns = {name: [combined(method, observed) for _, observed in final.values()] for name, method in methods.items()}
    columns["`judgec fit`, no labels"] = [Verdicts.of(cross_validated(*each, "label-model")) for each in final.values()]
    rows = [[name, *(sets[at] for sets in columns.values())] for at, name in enumerate(final)]
    rows.append(["**Mean**", *map(mean_of_sets, columns.values())])
    for name, read in HALVES:
        rows.append([name, *(mean_of_sets([each.half(read) for each in sets]) for sets in columns.values())])
    rows.append(["Ties", *(sum(int(np.sum(each.directions == 0)) for each in sets) for sets in columns.values())])
    print_table("Voting with no labels", ["Set", *columns], rows)
