"""Mentions of a form that the whole response takes: its case, language, syntax or wrapping."""

from judgec.kit.constraints.amounts import NONE, SOME
from judgec.kit.constraints.counts import Count
from judgec.kit.constraints.documents import Xml, Yaml
from judgec.kit.constraints.forms import InPart, Json, Language, LetterCase, Not, Wrapped
from judgec.kit.constraints.instructions.slots import Found, Spot
from judgec.kit.constraints.rules.shared import LANGUAGES
from judgec.kit.constraints.verbatim import Regex
from judgec.kit.constraints.vocabulary import THINGS, word_set
from judgec.kit.lazy import pattern

_UPPER = word_set("uppercase shout shouting capitalized capitalize capitalization")
# Forms that nothing here can check.
_UNCHECKED = word_set(
    """acrostic alphabetical alphabetically alphabetize alphabetized alliteration alliterative palindrome syllable
    syllables iambic csv tsv toml latex indent indented indentation underline underlined vowel vowels consonant
    consonants backwards rhyme rhyming rhymed couplets morse double-spaced monosyllabic footnote footnotes blockquote"""
)
_UNCHECKED_IF_COUNTED = word_set("page pages tokens bytes column columns rows letter")
_SOLE = r"(?:only|just) (?:(?:with|give|me|return|output|write|the|a|an|N|final|correct|option|its) )*"


def read_whole(spot: Spot) -> Found:
    kind = spot.kind
    if kind == "capital" and spot.says("(?:every|each|all) letter"):
        return [LetterCase("lower" if spot.is_denied else "upper")]
    if kind in _UPPER or kind in ("lowercase", "title_case"):
        return _case(spot)
    if kind in LANGUAGES:
        return _language(spot)
    if kind in ("json", "yaml", "xml"):
        return _syntax(spot)
    if kind in ("quotation_mark", "quote", "code_block") and not spot.is_denied and _wraps(spot):
        return [Wrapped("code block" if kind == "code_block" else "quotation marks")]
    if kind in ("letter", "number", "digit", "integer") and _is_all_there_is(spot):
        return [Regex(r"\W*[A-Za-z]\W*" if kind == "letter" else r"[-$€£]?\d[\d,./ ]*%?\.?", whole=True)]
    if kind in _UNCHECKED or (
        kind in _UNCHECKED_IF_COUNTED and spot.near(-1) == "N" and not spot.says("to", spot.after[:4])
    ):
        return (
            ()
            if (spot.says("about|that", spot.before[-7:]) and kind != "rhyme") or spot.says("word that", spot.before)
            else [kind]
        )
    if kind in ("start", "end") and spot.says("with (?:a|an|the)", spot.after[:9]) and spot.says("each|every"):
        return () if spot.says("|".join([*THINGS, "Q", "word", "letter"]), spot.after) else ["edges"]
    if kind == "separate" and spot.says("by|with") and not spot.says("line_break|blank_line"):
        spot.taken.update(at for at in spot.span if at > spot.at and spot.kinds[at] in ("asterisk", "hyphen", "comma"))
        return ["separators"]
    if kind in ("repeat", "restate") and spot.says("request|prompt|question", spot.after) and not spot.is_denied:
        return ["repetition"]
    return ()


def _is_all_there_is(spot: Spot) -> bool:
    is_alone = pattern(f" {_SOLE}$").search(spot.before) or spot.says("only|alone", spot.after[:7])
    is_alone = is_alone or (spot.says("nothing (?:else|more)", spot.remarks) and spot.says("a|the|N", spot.before[-5:]))
    return (
        bool(is_alone)
        and spot.near(1) in (".", ",", "only", "alone", "of", "and", "please", "as")
        and not spot.is_denied
        and spot.near(-1) not in _UPPER
        and spot.near(-1) != "lowercase"
    )


def _wraps(spot: Spot) -> bool:
    is_of_a_part = spot.says("word|name|title|phrase|each|every|term|single|dialogue")
    is_round = spot.says("wrap|inside|within|between|around|start and end|bookend|sandwich|frame|both ends")
    is_in = spot.says("in|into", spot.before[-12:]) and (
        spot.kind != "code_block" or spot.says("entire|everything|all")
    )
    return (is_round or is_in) and not is_of_a_part


def _case(spot: Spot) -> Found:
    if spot.kind in ("shout", "shouting") and spot.at != spot.span.start and not spot.is_denied:
        return ()
    kinds = spot.kinds
    if spot.kind == "title_case" or (
        spot.says("(?:each|every|all) (?:\\S+ )?word")
        and spot.kind != "lowercase"
        and (spot.kind != "uppercase" or spot.says("start|first|initial"))
    ):
        every = spot.kind != "title_case" and "capitalized"
        return ["LetterCase"] if spot.is_denied else [LetterCase(every or "title")]
    counted = next((at for at in spot.span if kinds[at] == "N" and "word" in kinds[at + 1 : at + 4]), None)
    if (
        counted is not None
        and spot.kind != "lowercase"
        and not spot.says("in|use", f" {kinds[counted - 1]} " * (counted > spot.at))
    ):
        amount = spot.bounded(spot.amount_at(counted))
        spot.taken.add(kinds.index("word", counted))
        return [Count("words in capitals", amount) if amount else "words in capitals"]
    if spot.kind in ("capitalized", "capitalize", "capitalization") and not spot.says(
        "everything|anything|all|every letter|entire|no|not|without"
    ):
        return ["LetterCase"]
    if spot.says("word|name|title|heading|Q|first|convert") and not spot.says("(?:every|all|each|any) word"):
        is_a_word = spot.says("word") and not spot.says("Q|the word") and spot.kind == "uppercase"
        return (
            [Count("words in capitals", NONE if spot.is_denied else SOME)]
            if is_a_word
            else ["LetterCase"] * (not spot.says("name"))
        )
    is_lower = spot.kind == "lowercase"
    if spot.is_denied and not is_lower and (spot.near(-1) == "all" or spot.kind.startswith("shout")):
        return [Count("words in capitals", NONE)]
    case = LetterCase("lower" if is_lower != spot.is_denied else "upper")
    scope = spot.scope
    return [InPart(scope[0], case, scope[1]) if scope and scope[0] and scope[1] else case]


def _language(spot: Spot) -> Found:
    if (
        spot.says("translate|say|word for|learn|learning|fluent|teach|recommend", spot.before)
        or not spot.written(spot.at)[:1].isalpha()
    ):
        return ()
    following = spot.near(1)
    if spot.says("(?:can|do) you speak", spot.before) or spot.says("understand the", spot.within(2, 0)):
        return ()
    if spot.says("(?:left|remain|kept) in", spot.within(2, 0)):
        return ["Language"]
    stands_alone = following in (
        ".",
        ",",
        ":",
        "and",
        "so",
        "but",
        "only",
        "please",
        "language",
        "throughout",
        "about",
        "for",
        "be",
        "with",
        "on",
        "speaker",
        "speakers",
        "if",
        "to",
        "at",
    )
    is_spoken = spot.says(
        "speak|speaks|read|reads|understand|understands|know|knows|use|only|switch to|stick to|write|language be",
        spot.before[-16:],
    )
    is_in = spot.near(-1) == "in" or (
        spot.near(-2) == "in" and spot.near(-1) in ("plain", "simple", "fluent", "formal", "proper")
    )
    is_of_a_topic = (
        is_in and spot.at > 1 and (spot.written(spot.at - 2).lower() == "written" and spot.says("about", spot.before))
    )
    is_named = (
        following in ("only", "please")
        or (spot.near(2) == "please" and len(spot.span) == 1)
        or spot.says("response|answer|reply|version", f" {following} ")
    )
    if (
        is_of_a_topic
        or not (is_named or (stands_alone and (is_in or is_spoken)))
        or (spot.at == 1 and following == ",")
    ):
        return ()
    if spot.says("(?:this|the|my) \\S+ be (?:write )?in", spot.before):
        return ()
    others = {LANGUAGES[kind] for kind in spot.kinds if kind in LANGUAGES} - {LANGUAGES[spot.kind]}
    language = Language(LANGUAGES[spot.kind])
    if spot.is_denied:
        return () if others else [Not(language)]
    return (
        ["Language"] if others - {"en"} or (others and spot.says("and|then|both", spot.phrase.skeleton)) else [language]
    )


def _syntax(spot: Spot) -> Found:
    if spot.phrase.source[: spot.token.start].endswith(".") or spot.says("from (?:the|a)", spot.within(2, 0)):
        return ()
    if spot.is_denied and not spot.says("nothing|no other|not (?:\\S+ )?anything"):
        return ()
    if spot.says("this|these|following|my|about|parse|what|explain", spot.before[-14:]) and not spot.says(
        "must|should|only"
    ):
        return ()
    if spot.kind != "json":
        return [Yaml() if spot.kind == "yaml" else Xml()]
    kind = {"object": "object", "array": "array", "list": "array"}.get(spot.near(1), "")
    spot.taken.update([spot.at + 1] * bool(kind))
    if "key" not in spot.kinds:
        return [Json(kind=kind)]
    places = [at for at, each in enumerate(spot.kinds) if each == "Q" and at > spot.at]
    spot.taken.update(places)
    keys = tuple(spot.phrase.tokens[at].value for at in places)
    if not keys and (
        listed := pattern(r"(?i)\b(?:keys|fields|properties):? ((?:\w+, )*\w+,? and \w+|(?:\w+, )+\w+)\W*$").search(
            spot.phrase.source
        )
    ):
        keys = tuple(pattern(r",? and |, ").split(listed[1]))
    return [Json(keys, kind=kind)] if keys else [Json(kind=kind), "keys"]
