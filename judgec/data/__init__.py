"""Users' files in, results out."""

from judgec.data.reader import read_rows
from judgec.data.results import ResultWriter, open_results, read_results
from judgec.data.source import RowSource
from judgec.data.text import as_prompt, as_response, as_text
from judgec.data.values import MAX_DEPTH, MAX_ROW_CHARACTERS

__all__ = [
    "MAX_DEPTH",
    "MAX_ROW_CHARACTERS",
    "ResultWriter",
    "RowSource",
    "as_prompt",
    "as_response",
    "as_text",
    "open_results",
    "read_results",
    "read_rows",
]
