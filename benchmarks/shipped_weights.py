"""Fits the weights that `general` ships with, from equal ones.

    python benchmarks/shipped_weights.py DATA -o FOLDER

They see Chatbot Arena's votes on prompts that no other set has, the judge's own examples, and Arena's responses
against spoilt copies of themselves. Voters seldom meet a broken response, and so teach little about one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import click

import judgec
from judgec.auditing.changes import CHANGES
from judgec.data import read_rows
from judgec.evaluation.evidence import gather, weights_of
from judgec.evaluation.fitting import fit
from judgec.evaluation.labelled_set import LabelledSet, group_key
from judgec.evaluation.observed import observe
from judgec.judges_library.search import find
from judgec.kit import Text
from judgec.spec.bundle import Bundle
from judgec.spec.folder import write_folder
from judgec.spec.manifest import Voting
from judgec.spec.rows import Row
from judgec.stats.calibration import fit_sharpness

SPOILT_PAIRS, RESTYLED_PAIRS = 500, 400


def arena_votes(data: Path) -> list[Row]:
    pool = data / "pairs" / "arena_pool.jsonl"
    others = [path for path in data.glob("*/*.jsonl") if path != pool]
    scored = {group_key(row) for path in others for row in read_rows(path)}
    return [row for row in read_rows(pool) if group_key(row) not in scored and row.label != "tie"]


def spoilt_pairs(votes: Sequence[Row]) -> Iterator[Row]:
    """Each winner against itself after one of the audit's changes, or after it drifts off to another subject."""
    changes = cycle(CHANGES)
    for number, (row, other) in enumerate(zip(votes[:SPOILT_PAIRS], reversed(votes), strict=False)):
        case = row.cases()[row.label == "b"]
        sentences = Text(case.response).sentences
        kept = number % 2 * (len(sentences) // 2)
        drifting = " ".join([*sentences[:kept], *Text(other.responses[0]).sentences[: len(sentences) - kept]])
        pair = (" ".join(sentences), drifting) if number % 5 == 0 else (case.response, next(changes).apply(case, ""))
        yield replace(row, responses=pair, label="a")


def restyled_pairs(votes: Sequence[Row]) -> Iterator[Row]:
    """The same sentences in paragraphs and as bullets. Voters like bullets, which anyone can add."""
    for row in votes[-RESTYLED_PAIRS:]:
        sentences = Text(row.responses[0]).core.sentences
        paragraphs = "\n\n".join(" ".join(sentences[at : at + 8]) for at in range(0, len(sentences), 8))
        yield replace(row, responses=(paragraphs, "\n".join(f"- {each}" for each in sentences)), label="a")


def example_pairs(bundle: Bundle) -> Iterator[Row]:
    cases = [test.example.case for test in bundle.tests]
    for good, bad in zip(cases[::2], cases[1::2], strict=True):
        yield Row(0, "pair", good.prompt, (good.response, bad.response), label="a")


def with_equal_weights(bundle: Bundle) -> Bundle:
    criteria = tuple(
        replace(criterion, weight=1.0, programs=tuple(replace(entry, weight=1.0) for entry in criterion.programs))
        for criterion in bundle.manifest.criteria
    )
    return replace(bundle, manifest=replace(bundle.manifest, criteria=criteria, voting=Voting()), fitted_text="")


def shipped(data: Path) -> Bundle:
    bundle = with_equal_weights(find("general").bundle)
    votes = arena_votes(data)
    with judgec.Judge(bundle) as judge:
        observed = observe(
            judge, LabelledSet.read([*votes, *spoilt_pairs(votes), *restyled_pairs(votes), *example_pairs(bundle)])
        )
    fitted = fit(bundle, observed, prune=False).bundle
    # `p_a` should be right for real pairs, and spoilt ones are too easy.
    real = gather(observed.subset(range(len(votes))), labelled=True).evidence
    scores = weights_of(fitted.manifest).score(real.scores)
    gaps = scores[real.pairs[:, 0]] - scores[real.pairs[:, 1]]
    sharpness = round(fit_sharpness(gaps, real.outcomes, real.worth, fitted.manifest.voting.sharpness), 2)
    return replace(
        fitted, manifest=replace(fitted.manifest, voting=replace(fitted.manifest.voting, sharpness=sharpness))
    )


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
def main(data: Path, output: Path) -> None:
    write_folder(shipped(data), output)


if __name__ == "__main__":
    main()
