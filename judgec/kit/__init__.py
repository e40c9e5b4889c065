"""What judge programs import: text that is analysed lazily, once per case, read-only."""

from judgec.kit.arithmetic import Equation, equations
from judgec.kit.asks import items_requested, requests_in
from judgec.kit.case import Case
from judgec.kit.code import code_parses
from judgec.kit.conversation import ToolCall, Turn
from judgec.kit.english import why_not_english
from judgec.kit.evidence import closest_sentence, contradictions, is_negated
from judgec.kit.gist import Gist
from judgec.kit.markdown import CodeBlock
from judgec.kit.measures import clamp, overlap, ramp, saturate, share
from judgec.kit.numbers import Quantity
from judgec.kit.phrases import Phrases
from judgec.kit.text import Text
from judgec.kit.tokens import STOPWORDS, stem
from judgec.kit.verdicts import Verdict, cannot_tell, not_applicable

__all__ = [
    "STOPWORDS",
    "Case",
    "CodeBlock",
    "Equation",
    "Gist",
    "Phrases",
    "Quantity",
    "Text",
    "ToolCall",
    "Turn",
    "Verdict",
    "cannot_tell",
    "clamp",
    "closest_sentence",
    "code_parses",
    "contradictions",
    "equations",
    "is_negated",
    "items_requested",
    "not_applicable",
    "overlap",
    "ramp",
    "requests_in",
    "saturate",
    "share",
    "stem",
    "why_not_english",
]
