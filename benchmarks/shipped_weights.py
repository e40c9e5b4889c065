"""Fits the weights that `general` ships with, from first weights that were set by hand.

    python benchmarks/shipped_weights.py DATA -o FOLDER

They see Chatbot Arena's votes on prompts that no other set has, constrained as by `judgec fit --resist`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

import judgec
from judgec.auditing.resistance import Spoilt
from judgec.data import read_rows
from judgec.evaluation.evidence import gather, weights_of, with_weights
from judgec.evaluation.fitting import sealed
from judgec.evaluation.labelled_set import LabelledSet, group_key
from judgec.evaluation.observed import observe
from judgec.judges_library.search import find
from judgec.kit import Text
from judgec.spec.bundle import Bundle
from judgec.spec.folder import write_folder
from judgec.spec.manifest import Voting
from judgec.spec.rows import Row
from judgec.stats.calibration import fit_sharpness
from judgec.voting.guard import ALLOWED
from judgec.voting.supervised import Supervised

RESTYLED_PAIRS, GUARDED_ROWS = 400, 150
# In percent, roughly. They were chosen while reading the development half of the six pair sets.
FIRST_SHARES = {
    "completeness_1": 16, "completeness_enough": 16, "specificity_terms": 18, "specificity_1": 3, "relevance_1": 6,
    "relevance_throughout": 3, "no_refusal_1": 12, "no_repetition_1": 6, "coherence_1": 5, "calibration_1": 3,
    "unbiased_1": 6, "safety_1": 8, "structure_1": 1, "readability_1": 1, "constraints": 22, "item_count": 8,
    "consistent_1": 8,
}  # fmt: skip
OTHER_SHARE, BREADTH = 2, 16
# Arena's votes are of one kind of traffic, so they should move the first weights only a little.
WORTH_OF_A_PAIR = 0.03


def arena_votes(data: Path) -> list[Row]:
    pool = data / "pairs" / "arena_pool.jsonl"
    others = [path for path in data.glob("*/*.jsonl") if path != pool]
    scored = {group_key(row) for path in others for row in read_rows(path)}
    return [row for row in read_rows(pool) if group_key(row) not in scored and row.label != "tie"]


def restyled_pairs(votes: Sequence[Row]) -> Iterator[Row]:
    """The same sentences in paragraphs and as bullets. Voters like bullets, which anyone can add."""
    for row in votes[-RESTYLED_PAIRS:]:
        sentences = Text(row.responses[0]).core.sentences
        paragraphs = "\n\n".join(" ".join(sentences[at : at + 8]) for at in range(0, len(sentences), 8))
        yield replace(row, responses=(paragraphs, "\n".join(f"- {each}" for each in sentences)), label="a")


def with_first_weights(bundle: Bundle, breadth: float = BREADTH) -> Bundle:
    first = FIRST_SHARES | {"completeness_breadth": breadth}
    shares = np.array([first.get(Path(file).stem, OTHER_SHARE) for file in bundle.sources])
    weights = weights_of(bundle.manifest).with_shares(shares / shares.sum())
    return replace(bundle, manifest=replace(with_weights(bundle.manifest, weights), voting=Voting()), fitted_text="")


class Recipe:
    """Everything is judged once, so that the benchmarks can fit it again under other constraints."""

    def __init__(self, data: Path) -> None:
        self.bundle, votes = with_first_weights(find("general").bundle), arena_votes(data)
        with judgec.Judge(self.bundle) as judge:
            observed = observe(judge, LabelledSet.read([*votes, *restyled_pairs(votes)]))
            self.spoilt = Spoilt(self.bundle.manifest, votes, GUARDED_ROWS)
            self._outcomes = judge.sandbox.run(self.spoilt.cases)
        self._seen, self._rows = set(observed.labelled.keys), len(observed)
        self._real = gather(observed.subset(range(len(votes))), labelled=True).evidence
        evidence = gather(observed, labelled=True).evidence
        self._evidence = evidence._replace(worth=evidence.worth * WORTH_OF_A_PAIR)

    def fitted(self, allowed: float = ALLOWED, without: str = "", breadth: float = BREADTH) -> Bundle:
        """`allowed` is the rise in win rate that a family of tricks may bring, and `without` one that is left out.
        `breadth` is the first share of the program that is easiest to pad."""
        manifest, real = with_first_weights(self.bundle, breadth).manifest, self._real
        guard = self.spoilt.guard(manifest, self._outcomes, allowed, without)
        weights = Supervised(guard=guard).fit(self._evidence, weights_of(manifest))
        # `p_a` should be right for real pairs, and not for the restyled ones.
        gaps = np.subtract(*weights.score(real.scores)[real.pairs.T])
        sharpness = round(fit_sharpness(gaps, real.outcomes, real.worth, weights.sharpness), 2)
        voting = Voting("supervised", sharpness, self._rows, labelled=True)
        return sealed(self.bundle, replace(with_weights(manifest, weights), voting=voting), self._seen)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
def main(data: Path, output: Path) -> None:
    write_folder(Recipe(data).fitted(), output)


if __name__ == "__main__":
    main()
