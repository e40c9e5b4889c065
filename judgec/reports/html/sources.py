"""A judge's programs as highlighted source."""

from typing import NamedTuple

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from judgec.auditing.summary import ProgramSummary, summarize
from judgec.reports.html.page import visible
from judgec.runtime.policy import MAX_SOURCE_CHARS
from judgec.spec.bundle import Bundle, sha256
from judgec.spec.manifest import Criterion


class Source(NamedTuple):
    # The id of its element, which two judges share when the program is the same.
    anchor: str
    summary: ProgramSummary
    criterion: Criterion
    # Its part of the score when no program abstains.
    share: float
    lines: list[Markup]

    @property
    def name(self) -> str:
        return short_name(self.summary.file)


def short_name(file: str) -> str:
    return file.removeprefix("programs/")


def anchor_of(bundle: Bundle, file: str) -> str:
    return f"program-{sha256(file + bundle.sources[file])[:10]}"


def highlighted(source: str) -> list[Markup]:
    """One item for each line. Pygments escapes the text, and closes its tags at the end of every line."""
    text = visible(source, MAX_SOURCE_CHARS).rstrip("\n")
    marked = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in marked.removesuffix("\n").split("\n")]


def sources_of(bundle: Bundle | None) -> dict[str, Source]:
    """By file, in the manifest's order."""
    if bundle is None or not bundle.sources:
        return {}
    criteria = {criterion.id: criterion for criterion in bundle.manifest.criteria}
    shares = bundle.manifest.shares
    return {
        each.file: Source(
            anchor_of(bundle, each.file),
            each,
            criteria[each.criterion],
            shares[each.file],
            highlighted(bundle.sources[each.file]),
        )
        for each in summarize(bundle)
    }
