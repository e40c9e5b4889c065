"""What judge programs import: text that is analysed lazily, once per case, read-only."""

from judgec.kit.case import Case, Verdict
from judgec.kit.markdown import CodeBlock
from judgec.kit.measures import clamp, overlap, ramp, saturate, share
from judgec.kit.numbers import Quantity
from judgec.kit.phrases import Phrases
from judgec.kit.text import Text
from judgec.kit.tokens import STOPWORDS, stem

__all__ = [
    "STOPWORDS",
    "Case",
    "CodeBlock",
    "Phrases",
    "Quantity",
    "Text",
    "Verdict",
    "clamp",
    "overlap",
    "ramp",
    "saturate",
    "share",
    "stem",
]
