"""A judge's card as a page, and as a part of other pages."""

from pathlib import Path
from typing import Any

from judgec.evaluation.card import RATES, read_card
from judgec.reports.card_view import card_lines, card_notes, kind_of_figure
from judgec.reports.html.page import write_page
from judgec.reports.html.sources import sources_of
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError


def card_context(bundle: Bundle | None) -> dict[str, Any]:
    """What the template `judge_card.html` needs."""
    card = bundle and read_card(bundle)
    if not bundle or not card:
        return {"judge_card": None}
    texts = {each.id: each.text for each in bundle.manifest.criteria}
    shown = {"card": card, "lines": card_lines(card), "notes": card_notes(card, bundle), "kind": kind_of_figure(card)}
    return {"judge_card": {**shown, "rates": RATES if card.overall.saved else (), "texts": texts}}


def write_card_page(path: Path, bundle: Bundle) -> None:
    if not bundle.card_text:
        raise JudgecError(f"{bundle.manifest.name} has no card.", "Compile it with --data, and --target or --sample.")
    write_page(path, "card.html", bundle=bundle, sources=sources_of(bundle), **card_context(bundle))
