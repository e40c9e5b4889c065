"""The sub-grammars that rules share, and the way a rule is declared."""

from collections.abc import Callable, Sequence
from functools import partial

from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.frames import GENRE, RESPONSE
from judgec.kit.constraints.patterns import Pattern
from judgec.kit.constraints.reading import Reading, Rule
from judgec.kit.constraints.vocabulary import ORDINALS, TEXT_UNITS, THINGS
from judgec.kit.language import LANGUAGE_NAMES

Built = Sequence[Constraint]
_Builder = Callable[[Reading], Built]

LANGUAGES = {name.lower(): code for code, name in LANGUAGE_NAMES.items()} | {
    "mandarin": "zh", "farsi": "fa", "filipino": "tl",
}  # fmt: skip

_PARTS = {
    "unit": "|".join(TEXT_UNITS),
    "thing": "|".join(THINGS),
    "part": "sentence|paragraph|line|bullet|item|numbered_item|stanza",
    "language": "|".join(LANGUAGES),
    "ordinal": "|".join(ORDINALS),
    "whole": f"it|[the|your|its|each|every] [entire|final] ({RESPONSE}|{GENRE}|thing)",
    "modal": "(must|should|will|need to|have to)*",
    "style": "markdown|fenced|separate|distinct|different|full|complete|total|actual",
    "marked": "[[,] (in|with|use) markdown [format|syntax]]",
    "noun": "word|keyword|phrase|term|string|text|symbol|character|expression|sentence|line|substring|tag|token|emoji",
    "named": "[the|these|those|this|a] [following|exact|literal|specific|require|forbidden] [exact] <noun> [:|,]",
    "quoted": "Q|V|S",
    "and": ", and|, or|, nor|,|and / or|and|or|nor|/",
    "quotes": "[either|both|neither] <quoted> ([<and>] [the <noun>] <quoted>)*",
    # A word that could not be describing the words meant: not "the words given", nor "the word correctly".
    "bare": """!(Q|V|S|N|,|.|:|/|and|or|nor|the|a|an|in|of|to|that|which|from|with|as|for|by|on|at|be|have|do|must
        |should|not|no|it|its|you|your|they|like|such_as|given|provide|list|above|below|specified|require|requested|use|contain
        |mention|appear|count|limit
        |density|bank|order|choice|correctly|incorrectly|properly|appropriately|accurately|consistently
        |naturally|sparingly|often|too|when|if|where|without|exactly|verbatim|start|end|only|avoid|anywhere|at_all|any
        |unless|except|but|never|user|user's|customer's|well|effectively|precisely|repeatedly|excessively) _""",
    "bares": "<bare> (<and> <bare>)*",
    "terms": """[<named>] $terms(<quotes>)
        |(the|these|following|the following) [exact] (word|keyword|term :) [:] $bares(<bares>)
        |(keyword|word :) [:] $keywords(<bares>)""",
    "keys": "[the|these] [following|require|top-level] key [named|called] [:|,] $terms(<quotes>|<names>)",
    "name": (
        "!(N|,|.|:|and|or|the|a !(,|and)|an|in|of|to|that|which|from|with|as|for|be|have|must|should|no|not|only"
        "|given|correct|right|same|all|any|necessary|appropriate|proper|valid|relevant|require|specified|provide"
        "|requested|correctly|defined|expected|described) _"
    ),
    "names": "<name> (, and <name>|, <name>|and <name>)*",
    "json": (
        "[a|an|N] (valid|strict|raw|pure|plain|proper|correct|bare)* json [$kind(object|array|list)] "
        "[block|format|string|document]"
    ),
    "block": "paragraph|section|part|stanza|response|answer|version|versions",
    "separator": """[from each other] (by|with|use) [a|the] [markdown] [line of|divider|separator|N asterisk [symbol]]
        [:|,] $terms(<quoted>)""",
    "unquoted": "!(Q|V|and|,|.) _ (!(Q|V|and|,|.) _)* [.]",
    "nothing": "[[,] (and|with) nothing (else|more)|only|alone]",
    "case": "$case(lowercase|uppercase|title_case|capitalized) [letter|character|text]",
}

RULES: list[Rule] = []
# These read criteria only, and come first.
CRITERION_RULES: list[Rule] = []


def _declare(rules: list[Rule], *notations: str) -> Callable[[_Builder], _Builder]:
    def register(build: _Builder) -> _Builder:
        rules.extend(Rule(Pattern(notation, _PARTS), build) for notation in notations)
        return build

    return register


rule, criterion_rule = partial(_declare, RULES), partial(_declare, CRITERION_RULES)


def named_terms(found: Reading) -> tuple[str, ...]:
    return found.terms() or found.terms("bares") or found.terms("keywords")
