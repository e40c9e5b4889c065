"""The report card and the result of fitting, in the terminal."""

from rich.console import Console

from judgec.evaluation.fitting import FEWEST_TO_HOLD_OUT, Fit
from judgec.evaluation.pass_fail import PassFail
from judgec.evaluation.report_card import Line, ReportCard
from judgec.evaluation.sample import Metric
from judgec.reports.console import console, plain, say, table
from judgec.reports.figures import METRIC_NAMES, with_bounds
from judgec.spec.bundle import Bundle
from judgec.stats.basics import Estimate


def figure(value: float | None, metric: Metric) -> str:
    return "-" if value is None else f"{100 * value:.1f}%" if metric == "accuracy" else f"{value:.3f}"


def interval(estimate: Estimate | None, metric: Metric) -> str:
    if estimate is None or estimate.low is None:
        return "-"
    return f"{figure(estimate.low, metric)} to {figure(estimate.high, metric)}"


def print_report_card(card: ReportCard) -> None:
    out = console()
    metric = METRIC_NAMES[card.metric]

    def cells(line: Line) -> tuple[str, str]:
        return figure(line.estimate.value if line.estimate else None, card.metric), interval(line.estimate, card.metric)

    title = f"{card.judge} against {card.target}"
    main = table("", f">{metric}", ">95% interval", ">n", ">decided", ">judge's lead", ">95% interval", title=title)
    for line in (card.overall, *card.baselines):
        lead = card.leads.get(line.name) if line is not card.overall else None
        leads = (figure(lead.value, card.metric), interval(lead, card.metric)) if lead else ("", "")
        style = "bold" if line is card.overall else ""
        main.add_row(plain(line.name), *cells(line), f"{line.n:,}", f"{line.coverage:.0%}", *leads, style=style)
    out.print(main)
    halves = " A tie or an abstention counts half." * (card.metric == "accuracy")
    out.print(", ".join(f"{count:,} {name}" for name, count in card.counts.items()) + f".{halves}")
    out.print(plain(f"{card.whose_labels}\n"), soft_wrap=True)
    if card.pass_fail:
        _print_pass_fail(out, card.pass_fail, card.judge)
    if card.subsets:
        subsets = table("subset", f">{metric}", ">95% interval", ">n", ">longer wins")
        for line in card.subsets:
            subsets.add_row(plain(line.name), *cells(line), f"{line.n:,}", figure(line.length_baseline, card.metric))
        out.print(subsets)
    if len(card.programs) > 1:
        programs = table("program alone", f">{metric}", ">95% interval", ">decided")
        for line in sorted(card.programs, key=lambda line: -line.estimate.value if line.estimate else 1):
            programs.add_row(plain(line.name), *cells(line), f"{line.coverage:.0%}")
        out.print(programs)
    if card.calibration:
        bins = table(">confidence", ">right", ">n", title=f"Calibration (mean error {card.calibration_error:.3f})")
        for each in card.calibration:
            bins.add_row(f"{each.confidence:.0%}", f"{each.accuracy:.0%}", f"{each.size:,}")
        out.print(bins)
    for warning in card.warnings:
        out.print(plain("warning: ", "bold yellow") + plain(warning), soft_wrap=True)


def _print_pass_fail(out: Console, verdicts: PassFail, judge: str) -> None:
    confusion = table("", ">judge: pass", ">fail", ">cannot tell", title="Confusion matrix")
    for label, counts in verdicts.confusion.items():
        confusion.add_row(f"label: {label}", *(f"{count:,}" for count in counts.values()))
    out.print(confusion)
    rates = table("", ">balanced accuracy", ">agreement")
    for name, *estimates in ((judge, verdicts.balanced_accuracy, verdicts.agreement), *verdicts.baselines):
        rates.add_row(plain(name), *(with_bounds(each, "rate") for each in estimates), style="bold" * (name == judge))
    out.print(rates)
    precision, recall = (with_bounds(each, "rate") for each in (verdicts.failure_precision, verdicts.failure_recall))
    out.print(f"Failures: precision {precision}, recall {recall}.")
    out.print("“Cannot tell” counts half in balanced accuracy, and as wrong in agreement and recall.\n")


def print_fit(before: Bundle, fit: Fit) -> None:
    old, new = before.manifest.shares, fit.bundle.manifest.shares
    voting = fit.bundle.manifest.voting
    shares = table("program", ">share before", ">after", "", title=f"Fitted on {voting.rows:,} rows ({voting.method})")
    for file, share in old.items():
        note = ", ".join(["pruned"] * (file in fit.pruned) + ["prefers the worse response"] * (file in fit.reversed))
        shares.add_row(plain(file), f"{share:.1%}", f"{new[file]:.1%}" if file in new else "-", note)
    out = console()
    out.print(shares)
    if held := fit.held_out:
        metric: Metric = "accuracy" if "accuracy" in held.metric else "spearman"
        name = METRIC_NAMES.get(held.metric, held.metric)
        held_out = table("", f">{name}", ">95% interval", title=f"On {held.n:,} held-out labels")
        for name, estimate in (("before", held.before), ("after", held.after), ("longer wins", held.longer_wins)):
            held_out.add_row(name, figure(estimate and estimate.value, metric), interval(estimate, metric))
        out.print(held_out)
    elif voting.labelled:
        say("note", f"With under {FEWEST_TO_HOLD_OUT} prompts, none was held out to measure the fit.")
    if doubt := fit.bundle.manifest.decision.doubt:
        say(
            "pass mark",
            f"{fit.bundle.manifest.pass_mark:.3f}; scores from {doubt[0]:.3f} to {doubt[1]:.3f} are in doubt.",
        )
    if fit.own_labels:
        say("note", f"The programs of {', '.join(fit.own_labels)} were weighted by those criteria's own labels.")
    if fit.reversed:
        say("warning", f"{len(fit.reversed)} programs prefer the worse response; none was turned round.", "Read them.")
    if stated := [criterion.id for criterion in before.manifest.criteria if criterion.weight_stated]:
        say("note", f"The rubric states the weights of {', '.join(stated)}, so those are unchanged.")
    if not voting.labelled:
        say("warning", "These weights have never been checked against labels.", "Label 30 rows, and run `judgec eval`.")
