"""The summary that follows labelling."""

from judgec.judging.judge import Judge
from judgec.reports.console import say
from judgec.training.preferences import LabelReport

# People, too, prefer the longer response about two times in three.
_SKEWED_FROM = 0.75
_FEWEST_TO_WARN = 20


def print_labels(judge: Judge, report: LabelReport) -> None:
    dropped = ", ".join(f"{count:,} {why}" for why, count in report.dropped.most_common())
    say("kept", f"{report.kept:,} of {report.kept + report.dropped.total():,}" + (f"; {dropped}" if dropped else ""))
    if report.first_error:
        say("warning", f"Some rows had errors. The first is {report.first_error}")
    if not report.kept:
        return
    longer, (chosen, rejected) = report.chosen_longer, report.median_lengths
    say("length", f"the chosen is longer in {longer:.0%} of pairs; median characters {chosen:,.0f} to {rejected:,.0f}")
    if report.labelled:
        say("agreement", f"{report.agreeing / report.labelled:.0%} with the data's own labels, on {report.labelled:,}")
    if report.kept >= _FEWEST_TO_WARN and max(longer, 1 - longer) >= _SKEWED_FROM:
        message = f"A model trained on these pairs may learn simply to be {'long' if longer > 0.5 else 'short'}."
        say("warning", message, "Check that the rubric means that, or sample candidates of more equal length.")
    if report.unchecked:
        say("warning", f"Chosen responses went unchecked against: {', '.join(sorted(report.unchecked))}.")
    if not judge.manifest.voting.labelled:
        say("note", "This judge was not fitted on labels, so its confidence orders pairs but is not a probability.")
