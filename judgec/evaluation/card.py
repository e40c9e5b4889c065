"""A judge's card: how well it agreed with labels on rows that taught and chose nothing, and its file format."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple

from judgec.evaluation.drift import Profile
from judgec.evaluation.labelled_set import whose_labels
from judgec.spec.bundle import CARD_FILE, Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.plain import plain_data
from judgec.stats.basics import Estimate

CARD_FORMAT = 1
RATES = (0.9, 0.95)
# What a certified run saves grows with its rows, so the card's estimates are for a file of this many.
ROWS_FOR_SAVINGS = 1000
# The key, in a manifest's provenance, of the resistance of a fit, which has no card.
RESISTANCE = "resistance"


class Cost(NamedTuple):
    """The whole compile's, whether its replies came now or from the cache."""

    calls: int = 0
    tokens: int = 0
    rounds: int = 0


class Resistance(NamedTuple):
    """What the audit's search found, on a judge that was fitted to resist other wordings."""

    families: int
    # Those that raise the win rate by more than the limit.
    gamed_by: list[str]
    worst: str
    rise: float
    trick: str
    responses: int


@dataclass(frozen=True)
class CardLine:
    """The whole judge, or one criterion."""

    name: str
    kind: str
    # Whether it has labels of its own, or is held alone against those of the whole response.
    has_own_labels: bool
    n: int
    # On the rows that it decided. None if it decided none.
    agreement: Estimate | None
    balanced_accuracy: Estimate | None
    baselines: dict[str, float | None]
    # The share of the rows that it cannot tell, and the commonest reason.
    cannot_tell: float
    why: str
    # The share of calls saved at each of RATES; empty for ratings, which have no verdict to certify.
    saved: list[float]


@dataclass(frozen=True)
class Card:
    source: str
    labeller: str
    # "agreement", or "Spearman" for ratings.
    metric: str
    # The rows that taught, selected and tested.
    parts: list[int]
    overall: CardLine
    criteria: list[CardLine]
    cost: Cost
    profile: Profile
    # The hash of the manifest and programs that were measured.
    measured: str
    # The model that gave the labels, and the keys of the rows that it has therefore judged already.
    teacher: str
    labelled_rows: list[str]
    resistance: Resistance | None = None

    @property
    def whose_labels(self) -> str:
        return whose_labels(self.source, self.labeller)

    def is_stale(self, bundle: Bundle) -> bool:
        return self.measured != bundle.scoring_hash


def with_card(bundle: Bundle, card: Card) -> Bundle:
    text = json.dumps({"format": CARD_FORMAT, **plain_data(card)}, indent=1, ensure_ascii=False) + "\n"
    return replace(bundle, card_text=text).validated()


def read_card(bundle: Bundle) -> Card | None:
    if not bundle.card_text:
        return None
    try:
        record = json.loads(bundle.card_text)
        if record.pop("format") > CARD_FORMAT:
            raise JudgecError(f"The card of {bundle.manifest.name} is from a newer judgec.", "Upgrade judgec.")
        overall, *criteria = (
            CardLine(
                **line | {name: line[name] and Estimate(**line[name]) for name in ("agreement", "balanced_accuracy")}
            )
            for line in (record["overall"], *record["criteria"])
        )
        typed = {"overall": overall, "criteria": criteria, "cost": Cost(**record["cost"])}
        typed |= {"resistance": Resistance(**record["resistance"])} if record.get("resistance") else {}
        return Card(**record | typed | {"profile": Profile(**record["profile"])})
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise JudgecError(
            f"{CARD_FILE} of the judge {bundle.manifest.name} is damaged.", "Restore it, remove it, or compile again."
        ) from None
