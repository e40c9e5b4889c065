"""Rendering a template into one file that loads nothing and runs only its own script."""

import base64
import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from judgec.reports.console import plain, say
from judgec.reports.figures import bounds, figure, offset_note, rank_range, with_bounds
from judgec.reports.html.plots import Axis, told_apart
from judgec.spec.files import write_text

STATIC = Path(__file__).with_name("static")
TEMPLATES = Path(__file__).with_name("templates")


def visible(text: object, most: int | None = None) -> str:
    """Text with its control characters spelled out, cut to `most` characters."""
    whole = str(text)
    shown = plain(whole[:most].replace("\r\n", "\n")).plain
    return shown if most is None or len(whole) <= most else f"{shown} … [{len(whole) - most:,} more characters]"


@cache
def environment(*folders: Path) -> Environment:
    """Templates from `folders` can extend and import those of the reports."""
    made = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    made.filters.update(figure=figure, bounds=bounds, with_bounds=with_bounds, counted=counted)
    made.filters.update(embedded=_embedded, told_apart=told_apart, prose=_prose)
    made.globals.update(Axis=Axis, offset_note=offset_note, rank_range=rank_range)
    return made


def write_page(path: Path, template: str, **context: Any) -> None:
    style, script = ((STATIC / name).read_text(encoding="utf-8") for name in ("report.css", "report.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    assets = {"style": Markup(style), "script": Markup(script), "script_digest": digest}
    write_text(path, environment().get_template(template).render(**assets, **context))
    say("report", str(path))


def counted(number: int, noun: str = "") -> str:
    """As in "1 row" and "1,200 rows", or the bare number."""
    return f"{number:,} {noun}{'s' * (number != 1)}" if noun else f"{number:,}"


def _prose(message: str) -> Markup:
    """One of our messages, with its `backticks` as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(visible(message)))))


def _embedded(data: Any) -> Markup:
    """JSON that can stand inside a script element: with no "<", nothing in it can close the element."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))
