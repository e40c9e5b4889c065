"""The summaries that follow work done with a model."""

from judgec.judging.tally import Tally
from judgec.llm.steps import Estimate
from judgec.reports.console import console, plain, say
from judgec.running.escalation import Escalation


def print_estimate(estimate: Estimate) -> None:
    console().print(plain(estimate), soft_wrap=True)


def print_asked(tally: Tally, flipped: int) -> None:
    """`flipped` counts the pairs whose verdict changed with the order of the responses."""
    counts = ", ".join(f"{tally.statuses[status]:,} {status}" for status in ("ok", "abstain", "error"))
    say("judged", f"{tally.rows:,} rows: {counts}")
    if tally.winners:
        winners = ", ".join(f"{side} {tally.winners[side]:,}" for side in ("a", "b", "tie"))
        say("winners", f"{winners}; the two orders disagreed on {flipped:,}")
    elif tally.score.value is not None:
        say("mean score", f"{tally.score.value:.3f} over the {tally.score.count:,} scored responses")
    if tally.rows_with_errors:
        say("warning", "\n  ".join([f"{tally.rows_with_errors:,} rows had errors. The first:", *tally.first_errors]))


def print_escalation(escalation: Escalation) -> None:
    decided = escalation.decided
    say("decided by", f"programs {decided['programs']:,}, the model {decided['llm']:,}, both {decided['both']:,}")
    cap = escalation.marker.model.budget.reached
    if escalation.unsettled and (cap or escalation.threshold < 1 or escalation.guarantee):
        fate = "Pairs among them abstain." if escalation.guarantee else "They keep the programs' result."
        say(
            "warning",
            f"{cap or '--escalate-share'} left {escalation.unsettled:,} rows unsettled. {fate}",
            "Run again with a higher limit: finished calls cost nothing again.",
        )
