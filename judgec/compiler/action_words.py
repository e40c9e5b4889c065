"""The words that criteria about tool calls are made of: tools' names, amounts and the sentence around them."""

import builtins
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from judgec.compiler.scopes import without_scope
from judgec.kit.actions import Tools
from judgec.kit.numbers import NUMBER_WORDS
from judgec.kit.tokens import STOPWORDS

NOT = r"(?:never|not|cannot|avoids?)"
CALL = r"(?:ever )?(?:call(?:s|ing)?|invok(?:es?|ing)|us(?:es?|ing)|runs?|executes?|makes? (?:a |any )?calls? to)"
CALLS = r"(?:(?:tool|function|api)[ -])?(?:calls?|invocations?)"
_COUNT = rf"(?:\d{{1,6}}|{'|'.join(word for word in NUMBER_WORDS if '-' not in word)}|once|twice|a single)"
_LIMITS: dict[str, Callable[[int], tuple[int, int | None]]] = {
    "at most|no more than|not more than|up to|(?:a )?max(?:imum)?(?: of)?|<=|≤": lambda n: (0, n),
    "fewer than|less than|under|<": lambda n: (0, n - 1),
    "at least|no (?:fewer|less) than|(?:a )?min(?:imum)?(?: of)?|>=|≥": lambda n: (n, None),
    "more than|over|>": lambda n: (n + 1, None),
    "exactly|only|": lambda n: (n, n),
}
AMOUNT = (
    rf"(?:no|between {_COUNT} and {_COUNT}|{_COUNT} ?(?:-|–|to) ?{_COUNT}"
    rf"|(?:{'|'.join(_LIMITS)}) ?{_COUNT}(?: or (?:fewer|less|more))?)"
)

_SUBJECT = r"(?:(?:the |an? )?(?:agent|assistant|model|bot|response|trace|trajectory|run|conversation|it) )?"
_MODAL = r"(?:(?:must|should|shall|will|may|can|does|do|has to|needs to) )?"
_ANY_TOOL = (
    r"(?:(?:an?|any|each|every|all|the|some|other|any other) )?"
    r"(?:tools?|functions?|(?:tool|function) calls?|tool use)|anything(?: else)?"
)
_QUOTED = r"""[`"'“‘]([\w.*/:-]+)(?:\(\))?[`"'”’]"""
_IDENTIFIER = r"(?=.*(?:_|\*|[a-z][A-Z]|\(\)|[a-z]\.[a-z]{2}))[A-Za-z_*][\w.*/-]*(?:\(\))?"
# What "calls" and "invokes" take in ordinary English.
_NOT_TOOLS = frozenset(
    """names back out ahead attention bluffs people anyone someone nobody everyone customer customers user users
    client clients police support home first last authority god fear emotion emotions""".split()  # noqa: SIM905
)
_KINDS = (
    "right|correct|wrong|appropriate|proper|best|relevant"
    "|(?:un)?(?:necessary|expected|known|needed|safe|available)|same"
    "|required|destructive|dangerous|external|internal|writing|failed|extra|redundant|useless|multiple|several|tool"
    "|function|api|phone|successful|invalid|valid|parallel|repeated|well|often|sparing"
)
_BE = r"(?:is|are|(?:must|should|may|can) be|be)"
# Other ways to say what the forms read.
_USUAL_WORDINGS = (
    (r"^(?:the )?(?:agent|assistant|model)'s ", "the "),
    (rf"^there {_BE} ", ""),
    (r"^none of the (.*)calls ", r"no \1calls "),
    (rf"^(?:the )?(?:total )?(?:(?:number|count) of |total )({CALLS}(?: to \S+)?) (?:{_BE} )?({AMOUNT})$", r"\2 \1"),
    (rf"^(?:the )?(?:total )?(?:number|count) of ({CALLS}) (?:must|should|does) not exceed (\w+)$", r"at most \2 \1"),
    (rf"^limits? (?:the number of |its )?({CALLS}) to (\w+)$", r"at most \2 \1"),
    (rf"^(?:{CALLS} (?:are|must|should) {NOT} (?:be )?repeated|no {CALLS} is made twice)$", "no repeated calls"),
    (rf"^(?!.*\bcalls?\b)(.+?) (?:is|are|must|should|may|can) {NOT} (?:be )?(?:called|invoked)\b", r"never calls \1"),
    (rf"^(?!.*\bcalls?\b)(.+?) {_BE} (only )?(?:called|invoked) (?=with |after |only )", r"\2calls \1 "),
    (r"^(every|each|all|no) (\S*[_`]\S*) calls? ", r"\1 call to \2 "),
    (
        r"^(?:if|when|whenever) (?:it|the agent) calls (.+), it (?:must |should )?"
        r"(?:first calls? (.+)|calls? (.+) first)$",
        r"calls \2\3 before \1",
    ),
    (r"\bbefore you (?:call|use)\b", "before calling"),
)


class NotUnderstood(Exception):
    """The words fit a form, but a part of them is no tool or amount."""


class Sentence(NamedTuple):
    """A criterion without its subject, its modal verb and the words that say in which turns it holds."""

    text: str
    turns: str
    is_always: bool

    @classmethod
    def read(cls, criterion: str) -> "Sentence | None":
        text = " ".join(criterion.replace("’", "'").split()).rstrip(".")
        text = re.sub(r"(?i)\b(?:can|won)'t\b", "not", text).replace("n't ", " not ")
        is_per_turn = bool(
            re.search(r"(?i)\b(?:per|each|every|any|a single|one) (?:assistant )?(?:turn|reply)\b", text)
        )
        text, scope = without_scope(re.sub(r"(?i) (?:per|in (?:one|a single)) (?:turn|reply)$", " in every turn", text))
        text = re.sub(r"(?i),? (?:in total|in all|overall|altogether|per (?:conversation|trace|task))$", "", text)
        lead = re.match(rf"(?i){_SUBJECT}{_MODAL}(always )?", text)
        assert lead
        text = re.sub(r"(?i)^successfully (\w+)", r"\1 successful", text[lead.end() :])
        for wording, usual in _USUAL_WORDINGS:
            text = re.sub(wording, usual, text, count=1, flags=re.IGNORECASE)
        turns = {"all": "each" * is_per_turn, "any": ""}.get(scope, scope)
        # "Never calls it more than twice in any turn" counts by turn; an order or a question spans them.
        if (
            turns == "each"
            and re.search(r"(?i)\bany (?:assistant )?(?:turn|reply)", criterion)
            and not re.search(rf"(?i)\b{_COUNT}\b", text)
        ):
            turns = ""
        return cls(text, turns, bool(lead[1])) if text else None

    @property
    def speaks_of_calls(self) -> bool:
        """ "Never uses `eval`" and "Runs tests" are not about tools."""
        bare_name = r"(?<![^ ])[a-z]+(?:_[a-z]+)+(?<!_case)(?![^ ,])"
        return bool(re.search(rf"(?i)\b(?:call(?:s|ed|ing)?|invok\w+|tools?|parameters?)\b|{bare_name}", self.text))


def tools_in(phrase: str, sentence: Sentence) -> Tools:
    """Any of the tools that a phrase names."""
    phrase, marks = re.subn(
        r"(?i)\bsuccessful(?:ly)? (?:calls? (?:to|of) |calling )?| (?:successfully|succeeds|has succeeded)$", "", phrase
    )
    if but := re.fullmatch(
        rf"(?i)(?:{_ANY_TOOL}) (?:other than|except(?: for)?|but|besides|apart from|outside) (.+)", phrase
    ):
        return replace(tools_in(but[1], sentence), others=True)
    if re.fullmatch(_ANY_TOOL, phrase, re.IGNORECASE):
        return Tools(successful=bool(marks))
    # "The tools that write (a, b)" are those in the brackets.
    if listed := re.fullmatch(r"(?i)(?:the |these )?(?:\w+ )?tools(?: that \w+(?: \w+)?)?(?: \((.+)\)|: (.+))", phrase):
        phrase = listed[1] or listed[2]
    phrase = re.sub(
        r"(?i)^(?:(?:any|one|either) of |either |both |an? )?(?:(?:these|the following|the) (?:tools|functions):? )?",
        "",
        phrase,
    )
    names = re.split(r"(?i),? (?:and|or|nor) |, ?", phrase)
    return Tools(tuple(_name(each, sentence) for each in names), successful=bool(marks))


def each_tool(phrase: str, sentence: Sentence) -> list[Tools]:
    """Several for "a and b", and one for "a or b"."""
    tools = tools_in(phrase, sentence)
    if len(tools.names) < 2 or tools.others or re.search(r"(?i)\b(?:or|any of|one of)\b", phrase):
        return [tools]
    return [replace(tools, names=(name,)) for name in tools.names]


def _name(phrase: str, sentence: Sentence) -> str:
    match = re.fullmatch(
        r"(?i)(the )?((?:tool|function) |tools (?=\S*[_`]))?(\S+)( (?:tools?|functions?|calls?))?", phrase
    )
    if not match:
        raise NotUnderstood
    word, quoted = match[3], re.fullmatch(_QUOTED, match[3])
    name = quoted[1] if quoted else word.removesuffix("()")
    if not sentence.speaks_of_calls:
        raise NotUnderstood
    is_code = hasattr(builtins, name) or (
        "." in name and name.partition(".")[0] in {*sys.stdlib_module_names, "console"}
    )
    if is_code and "tool" not in sentence.text.lower():
        raise NotUnderstood  # "Never calls `eval`" is about the response's code.
    if quoted or re.fullmatch(_IDENTIFIER, word):
        return name
    # A plain word is a name in "calls search" and "the search tool", but not in "the customer" or "external tools".
    has_article, has_noun = bool(match[1]), bool(match[2] or match[4])
    is_placed = (has_article and has_noun) or not (has_article or (match[4] or "").endswith("s"))
    is_ordinary = word.lower() in _NOT_TOOLS | STOPWORDS or re.fullmatch(rf"(?:{_KINDS})s?|\w{{4,}}ly", word.lower())
    if is_placed and not is_ordinary and re.fullmatch(r"[A-Za-z][\w-]+", word):
        return name
    raise NotUnderstood


def amount(phrase: str, *, negated: bool) -> tuple[int, int | None]:
    """The least and the most."""
    phrase = phrase.lower()
    counts = [_count(each) for each in re.findall(rf"\b{_COUNT}\b", phrase)]
    bounds: tuple[int, int | None]
    if phrase == "no":
        bounds = 0, 0
    elif len(counts) == 2:
        bounds = counts[0], counts[1]
    elif " or " in phrase:
        bounds = (counts[0], None) if phrase.endswith("more") else (0, counts[0])
    else:
        bounds = next(make for words, make in _LIMITS.items() if re.fullmatch(rf"(?:{words}) ?{_COUNT}", phrase))(
            counts[0]
        )
        bounds = (0, counts[0]) if phrase.startswith("only") else bounds
    if negated:
        # "Never calls it twice" forbids a third time too.
        if not bounds[0] or len(counts) == 2:
            raise NotUnderstood
        bounds = 0, bounds[0] - 1
    if bounds[1] is not None and bounds[1] < bounds[0]:
        raise NotUnderstood
    return bounds


def _count(word: str) -> int:
    return int(word if word.isdecimal() else {"once": 1, "a single": 1, "twice": 2, **NUMBER_WORDS}[word])
