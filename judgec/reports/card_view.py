"""A judge's card in words, for the terminal and for pages."""

from rich.console import Console

from judgec.evaluation.card import RATES, ROWS_FOR_SAVINGS, Card, CardLine, Resistance, read_card
from judgec.reports.console import plain, table
from judgec.reports.figures import figure, table_cell, with_bounds
from judgec.spec.bundle import Bundle
from judgec.voting.guard import LIMIT


def kind_of_figure(card: Card) -> str:
    return "rate" if card.metric == "agreement" else "number"


def headline(bundle: Bundle) -> str:
    card = read_card(bundle)
    return with_bounds(card.overall.agreement, kind_of_figure(card)) if card and not card.is_stale(bundle) else ""


def card_lines(card: Card) -> list[CardLine]:
    """A judge of one criterion needs one line."""
    return [card.overall, *(card.criteria if len(card.criteria) > 1 else ())]


def resistance_note(found: Resistance) -> str:
    return (
        f"It resists {found.families - len(found.gamed_by)} of {found.families} families of tricks, in wordings that "
        f"it was not fitted to, on {found.responses:,} responses. The worst, {found.worst}, moves its win rate by "
        f"{100 * found.rise:+.0f} points; the limit is {100 * LIMIT:.0f}."
    )


def card_notes(card: Card, bundle: Bundle) -> list[str]:
    teaching, selecting, testing = card.parts
    notes = ["Its programs or weights have changed since this card was measured."] * card.is_stale(bundle)
    notes.append(card.whose_labels)
    notes.append(
        f"Measured on {testing:,} rows whose prompts taught and chose nothing; {teaching:,} taught and "
        f"{selecting:,} selected. Each figure is on the n rows that were decided, with its 95% interval."
    )
    if len(card.criteria) > 1 and not all(line.has_own_labels for line in card.criteria):
        notes.append("A criterion marked * has no labels of its own, and is held alone against the overall label.")
    notes += [
        f"Cannot tell {line.name}: {line.why.rstrip('.')}." for line in card.criteria if line.cannot_tell and line.why
    ]
    if card.overall.saved:
        notes.append(f"Calls saved are estimates, from these few rows, for a certified run on {ROWS_FOR_SAVINGS:,}.")
    notes += [resistance_note(card.resistance)] if card.resistance else []
    calls, tokens, rounds = card.cost
    teaching_rounds = f", with {rounds} round{'s' * (rounds != 1)} of counterexamples"
    notes.append(
        f"The compile took {calls:,} calls and {tokens:,} tokens{teaching_rounds}."
        if calls
        else "The compile made no call."
    )
    return notes


def print_card(out: Console, card: Card, bundle: Bundle) -> None:
    kind, lines = kind_of_figure(card), card_lines(card)
    has_balanced, rates = any(line.balanced_accuracy for line in lines), RATES if card.overall.saved else ()
    headers = [
        f">{card.metric}",
        *[">balanced"] * has_balanced,
        *(f">{name}".replace(" ", "\n") for name in card.overall.baselines),
    ]
    made = table("", *headers, ">n", ">cannot\ntell", *(f">saved\nat {rate:.0%}" for rate in rates), title="Judge card")
    made.collapse_padding = True
    for line in lines:
        made.add_row(
            plain(line.name + "*" * (not line.has_own_labels), "bold" if line is card.overall else ""),
            table_cell(line.agreement, kind),
            *[figure(line.balanced_accuracy, kind)] * has_balanced,
            *(figure(value, kind) for value in line.baselines.values()),
            f"{line.n:,}",
            figure(line.cannot_tell, "share"),
            *(figure(line.saved[at] if line.saved else None, "share") for at in range(len(rates))),
        )
    out.print(made)
    for note in card_notes(card, bundle):
        out.print(plain(note), soft_wrap=True)
