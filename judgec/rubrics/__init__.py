"""Rubrics as people write them: a sentence, Markdown, YAML or JSON, and the formats of other tools."""

import re
from dataclasses import replace
from pathlib import Path

from judgec.rubrics.doubts import with_doubts_settled
from judgec.rubrics.g_eval import g_eval_call
from judgec.rubrics.markdown import parse_markdown
from judgec.rubrics.spreadsheets import as_markdown, delimited_rows
from judgec.rubrics.structured import parse_structured
from judgec.rubrics.tidy import tidy_spaces
from judgec.rubrics.weights import settle_weights
from judgec.rubrics.yaml_source import load, looks_structured
from judgec.spec.errors import JudgecError
from judgec.spec.files import read_text
from judgec.spec.rubric import Rubric

__all__ = ["parse_rubric", "read_rubric"]

MAX_CHARACTERS = 200_000
MAX_LINES = 4_000
MAX_REQUIREMENTS = 500
_STRUCTURED_SUFFIXES = (".yaml", ".yml", ".json")
_FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n(?:[ -].*\n)*)+)---\n(?=\s*\S)")


def read_rubric(path: Path) -> Rubric:
    """The rubric in a file, named after the file unless it states a name."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise JudgecError(f"{path} is a workbook.", "Save the rubric's sheet as CSV.")
    if path.suffix.lower() in (".docx", ".doc", ".pdf", ".odt", ".rtf"):
        raise JudgecError(f"{path} is not a text file.", "Paste the rubric into a .md or .txt file.")
    return parse_rubric(read_text(path, max_bytes=4 * MAX_CHARACTERS), path.stem, origin=str(path))


def parse_rubric(source: str, name: str, *, origin: str = "rubric") -> Rubric:
    """Parse a rubric in any supported form. `origin` names it in errors; its suffix, if any, tells the format."""
    if len(source) > MAX_CHARACTERS or max(source.count("\n"), source.count("\r")) > MAX_LINES:
        raise JudgecError(
            f"{origin} is longer than {MAX_CHARACTERS:,} characters or {MAX_LINES:,} lines.",
            "Check that it is a rubric, or split it up.",
        )
    text = tidy_spaces(source)
    if len(re.findall(r'(?m)^\{.*"rubrics" *:', text)) > 1:
        raise JudgecError(
            f"{origin} has a rubric for each row, which needs no compile.",
            "Judge the rows with `judgec run checklist DATA`.",
        )
    blank = Rubric(name=name, source=source, requirements=())
    if (call := g_eval_call(text, origin)) is not None:
        rubric = parse_structured(call, blank, origin)
    elif rows := delimited_rows(text, origin):
        rubric = parse_markdown(as_markdown(rows), blank, origin)
    elif origin.lower().endswith(_STRUCTURED_SUFFIXES) or looks_structured(text, origin):
        rubric = parse_structured(load(text, origin), blank, origin)
    else:
        if front := _FRONT_MATTER.match(text):
            blank = parse_structured(load(f"\n{front[1]}", origin), blank, origin)
            text = "\n" * front[0].count("\n") + text[front.end() :]
        rubric = parse_markdown(text, blank, origin)
    if not rubric.requirements:
        raise JudgecError(
            f"{origin} has no criteria.", 'Say what a good response does, such as "- Is under 100 words".'
        )
    if len(rubric.requirements) > MAX_REQUIREMENTS:
        raise JudgecError(f"{origin} has more than {MAX_REQUIREMENTS} criteria.", "Split it into several rubrics.")
    return with_doubts_settled(replace(rubric, requirements=settle_weights(rubric.requirements)))
