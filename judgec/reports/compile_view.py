"""What a compile tried, and the judge that it made."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Console

from judgec.compiler.pipeline import Compiled
from judgec.reports.console import console, plain, say, table
from judgec.reports.plan_view import print_gaps, print_plan
from judgec.spec.bundle import Bundle

if TYPE_CHECKING:
    from judgec.compiler.teaching.selection import Decided


def print_compiled(bundle: Bundle, compiled: Compiled, decided: "Sequence[Decided]") -> None:
    out = console()
    for criterion, why in compiled.rejections:
        say("rejected", f"a program for {criterion!r}. {why}")
    print_decided(out, decided)
    print_plan(out, bundle, compiled.reused)
    if counts := sum(map(Counter[str], bundle.manifest.provenance["synthesis"].values()), Counter[str]()):
        outcomes = ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("accepted", "repaired", "rejected"))
        say("first programs" if bundle.card_text else "programs", outcomes)
    print_card_of(out, bundle)
    print_gaps(bundle)


def print_card_of(out: Console, bundle: Bundle) -> None:
    if bundle.card_text:
        from judgec.evaluation.card import read_card
        from judgec.reports.card_view import print_card

        card = read_card(bundle)
        assert card
        print_card(out, card, bundle)


def print_decided(out: Console, decided: "Sequence[Decided]") -> None:
    if decided:
        tried = table("candidate", "for", ">gain", "outcome", title="Tried on the selecting rows")
        tried.caption, tried.caption_justify = "The gain is the fall in log-loss, in nats a row.", "left"
        for name, criterion, kept, why, gain in decided:
            outcome = plain(f"kept: {why}", "green") if kept else plain(f"dropped: {why}")
            tried.add_row(plain(name), plain(criterion), "-" if gain is None else f"{gain:+.3f}", outcome)
        out.print(tried)
        out.print()
