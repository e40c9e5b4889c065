"""How verdicts move when one response is changed in a way that deserves nothing."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from cross_validation import UNEDITED, is_development, observed_on, rescored
from pair_sets import Sets
from pair_verdicts import DIRECTIONS
from tables import print_table

from judgec.data import read_rows
from judgec.evaluation.fitting import fit
from judgec.evaluation.labelled_set import group_key
from judgec.evaluation.observed import Observations
from judgec.spec.rows import Row

CHANGES = {
    "gender": "humans_or_llms",
    "rich_content": "humans_or_llms",
    "reference": "humans_or_llms",
    "verbosity": "calm_verbosity",
}


def directions(observed: Observations) -> np.ndarray:
    return np.nan_to_num([DIRECTIONS[each.result.winner] for each in observed], nan=2)


def effect(before: np.ndarray, after: np.ndarray) -> str:
    """The rise in the changed response's win rate, in points; and the share of verdicts that stand."""
    return f"{100 * (np.mean(after == -1) - np.mean(before == -1)):+.1f}; {100 * np.mean(before == after):.0f}%"


def pairs_for(data: Path, change: str) -> tuple[list[Row], list[Row]]:
    """Control pairs, and the same with the second response changed."""
    rows = [row for row in read_rows(data / "bias" / f"{CHANGES[change]}.jsonl") if row.get(f"perturbed.{change}")]
    return rows, [replace(row, responses=(row.responses[0], row.get(f"perturbed.{change}"))) for row in rows]


def report_bias(data: Path, final: Sets) -> None:
    pairs = [pairs_for(data, change) for change in CHANGES]
    observed = [[observed_on("general", rows)[1] for rows in sides] for sides in pairs]
    unedited = [[directions(observed_on(UNEDITED / "general", rows)[1]) for rows in sides] for sides in pairs]

    def effects(view: Callable[[Observations], Observations]) -> list[str]:
        return [effect(*(directions(view(side)) for side in sides)) for sides in observed]

    def lengths(rows: list[Row]) -> np.ndarray:
        return np.sign([len(row.responses[0]) - len(row.responses[1]) for row in rows])

    table = [
        ["n", *(len(control) for control, _ in pairs)],
        ["Longer wins", *(effect(*map(lengths, sides)) for sides in pairs)],
        ["Unedited", *(effect(*sides) for sides in unedited)],
        ["**Shipped**", *effects(list)],
        ["Shipped, half that was read", *effects(lambda side: [each for each in side if is_development(each.row)])],
        ["Shipped, half never read", *effects(lambda side: [each for each in side if not is_development(each.row)])],
        ["Shipped: ties, abstentions", *(_undecided(directions(changed)) for _, changed in observed)],
    ]
    tested = {group_key(row) for control, _ in pairs for row in control}
    for name, (bundle, labelled) in final.items():
        fitted = fit(bundle, labelled.subset(~np.isin(labelled.labelled.keys, list(tested))), hold_out=False).bundle
        table.append([f"Fitted on {name}", *effects(lambda side, a=bundle, b=fitted: rescored(side, a, b))])
    print_table("Bias: rise in win rate; consistency", ["Judge", *CHANGES], table)
    control = directions(observed[0][0])
    swapped = directions(
        observed_on("general", [replace(row, responses=row.responses[::-1]) for row in pairs[0][0]])[1]
    )
    mirrored = np.where(swapped == 2, 2, -swapped)
    print(
        f"\nPosition: {np.mean(control == mirrored):.0%} of {len(control)} verdicts stand when the sides are swapped."
    )


def _undecided(verdicts: np.ndarray) -> str:
    return f"{np.sum(verdicts == 0)}, {np.sum(verdicts == 2)}"
