"""One client for every model backend, with its cache and budget."""

from judgec.llm.budget import BudgetExceeded, Usage
from judgec.llm.messages import Message, Reply, Request
from judgec.llm.model import Model
from judgec.llm.opening import open_model
from judgec.llm.text import extract_code, extract_json, quote

__all__ = [
    "BudgetExceeded",
    "Message",
    "Model",
    "Reply",
    "Request",
    "Usage",
    "extract_code",
    "extract_json",
    "open_model",
    "quote",
]
