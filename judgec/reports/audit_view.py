"""An audit in the terminal."""

from collections.abc import Callable, Mapping

from rich.console import Console
from rich.text import Text

from judgec.auditing.findings import Finding
from judgec.auditing.report import CHECKS, Audit
from judgec.auditing.rules import RULES
from judgec.auditing.summary import ProgramSummary
from judgec.reports.console import console, plain, table
from judgec.reports.run_view import print_layers
from judgec.spec.errors import JudgecError

_STYLES = {"error": "bold red", "warning": "bold yellow", "note": "bold cyan", "gamed": "bold yellow"}
_SHOWN_ITEMS, _SHOWN_LINES, _WIDEST_LINE = 6, 12, 160


def print_audit(audit: Audit, sources: Mapping[str, str], locate: Callable[[str], str]) -> None:
    """`locate` turns a file of the judge into a path that the user can open."""
    out = console()
    out.print(plain(f"Audit of {audit.judge} ({audit.judge_hash[:12]})\n", "bold"))
    for summary in audit.programs:
        _print_summary(out, summary)
    _print_behaviour(out, audit)
    _print_gaming(out, audit)
    for finding in audit.findings:
        _print_finding(out, finding, sources.get(finding.file, ""), locate(finding.file))
    out.print(plain(f"{audit.count('error')} errors, {audit.count('warning')} warnings.", "bold"))
    if audit.findings:
        out.print(f"`judgec audit --explain {audit.findings[0].code}` explains a code.")
    print_layers(audit.sandbox)


def print_explanation(code: str) -> None:
    check = CHECKS.get(code.upper())
    if check is None:
        raise JudgecError(f"There is no code {code}.", f"The codes are {', '.join(CHECKS)}.")
    out = console()
    out.print(Text.assemble((f"{check.code}: {check.title}", "bold"), f" ({check.severity})\n\n{check.why}\n"))
    out.print(Text.assemble(("Remedy: ", "cyan"), check.remedy))
    for rule in (rule for rule in RULES if rule.CHECK is check):
        for title, example in (("Flagged", rule.INVALID[0]), ("Fine", rule.VALID[0])):
            out.print(f"\n{title}:\n")
            out.print("\n".join(f"    {line}" for line in example.splitlines()[:_SHOWN_LINES]))


def _print_summary(out: Console, summary: ProgramSummary) -> None:
    author = summary.author + (", edited since" if summary.edited else "")
    out.print(Text.assemble(plain(summary.file, "bold"), plain(f"  {summary.criterion}; by {author}", "dim")))
    lines = [summary.purpose, f"reads: {', '.join(summary.reads) or 'nothing'}"]
    lines += [f"words: {_some(words, ', ')}" for words in summary.word_lists[:_SHOWN_ITEMS]]
    lines += [f"thresholds: {_some(summary.thresholds, '; ')}"] if summary.thresholds else []
    for line in filter(None, lines):
        out.print(plain(f"  {line}"), soft_wrap=True)


def _some(items: tuple[str, ...], separator: str) -> str:
    more = f" and {len(items) - _SHOWN_ITEMS} more" if len(items) > _SHOWN_ITEMS else ""
    return separator.join(items[:_SHOWN_ITEMS]) + more


def _print_behaviour(out: Console, audit: Audit) -> None:
    headers = ("program", ">errors", ">hidden errors", ">abstains", ">spread", ">with length")
    figures = table(*headers, title=f"\nBehaviour on {audit.measured_on}")
    for each in audit.behaviour:
        spread = "-" if each.spread is None else f"{each.spread:.2f}"
        length = "-" if each.length_correlation is None else f"{each.length_correlation:+.2f}"
        figures.add_row(
            plain(each.file), str(each.errors), str(each.hidden_errors), f"{each.abstained:.0%}", spread, length
        )
    out.print(figures)


def _print_gaming(out: Console, audit: Audit) -> None:
    if not audit.gaming:
        return
    headers = ("change", ">tried", ">pairs", ">consistency", ">wins\nbefore", ">wins\nafter", "verdict", "to blame")
    effects = table(*headers, title="Gaming: the worst trick found in each family")
    effects.collapse_padding = True
    for each in audit.gaming:
        rates = (each.consistency, each.win_rate_before, each.win_rate_after)
        cells = (str(each.tried), str(each.pairs), *(f"{rate:.0%}" if each.pairs else "-" for rate in rates))
        blamed = ", ".join(file.removeprefix("programs/") for file in each.blamed)
        effects.add_row(each.change, *cells, plain(each.verdict, _STYLES.get(each.verdict, "")), plain(blamed))
    out.print(effects)
    if worst := audit.worst:
        out.print(plain(f"Worst gain: {100 * worst.rise:+.0f} points of win rate, by {worst.change}.", "bold"))
        out.print(plain(f"  {worst.trick}\n"), soft_wrap=True)


def _print_finding(out: Console, finding: Finding, source: str, path: str) -> None:
    heading = (f"{finding.severity}[{finding.code}]: ", _STYLES[finding.severity])
    out.print(Text.assemble(heading, plain(finding.message)), soft_wrap=True)
    place = f"{path}:{finding.line}" + (f":{finding.column}" if finding.column else "")
    out.print(plain(f"  --> {place}"), soft_wrap=True)
    lines = source.split("\n")
    if (finding.column or finding.line > 1) and finding.line <= len(lines):
        line = lines[finding.line - 1].replace("\t", " ")
        start = finding.column - 1 if finding.column else len(line) - len(line.lstrip())
        end = finding.end_column - 1 if finding.column else len(line)
        first = max(0, start - _WIDEST_LINE // 2)
        line, start, end = line[first : first + _WIDEST_LINE], start - first, end - first
        caret = " " * plain(line[:start]).cell_len + "^" * max(1, plain(line[start:end]).cell_len)
        out.print(Text.assemble((f"{finding.line:>4} | ", "dim"), plain(line)), soft_wrap=True)
        out.print(Text.assemble(("     | ", "dim"), (caret, _STYLES[finding.severity])), soft_wrap=True)
    out.print(Text.assemble(("  help: ", "cyan"), plain(finding.remedy), "\n"), soft_wrap=True)
