"""Mentions of words and phrases: to be used, avoided, put first or last, or chosen among."""

from judgec.kit.constraints.amounts import NONE, SOME, Amount
from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.counts import Avoids, Contains, ContainsAny, Letter
from judgec.kit.constraints.forms import EndsWith, InPart, Not, OneOf, StartsWith
from judgec.kit.constraints.instructions.slots import COUNTABLE, Found, Spot
from judgec.kit.constraints.quantities import BARE
from judgec.kit.constraints.vocabulary import word_set
from judgec.kit.lazy import pattern

_NOUNS = ("word", "keyword", "term", "phrase")
_JOINTS = word_set(", and or nor / either both neither")
_NO_TERM = word_set(
    """N Q S . : the a an in of to that which from with as for by on at be have do must should not no it you your i
    count limit above below given like such_as use contain appear start end choice order can will"""
)
_USING = (
    "keyword|contain|mention|use|say|with the (?:word|phrase|term)|have the (?:word|phrase|term)|want"
    "|need|avoid|work|slip|sneak|squeeze|fit|weave|put|insert|drop|throw"
    "|add|to see|to hear|utter|require"
)
_USED = (
    "appear|somewhere|anywhere|in there|in it|mention|be (?:use|contain|require)|(?:turn|crop|pop) up"
    "|make it|in (?:the|your) (?:response|answer|reply|text)"
)
_MATERIAL = (
    "classify|translate|titled|called|named|entitled|about|on|define|rewrite|rephrase|paraphrase|summarize|correct|like"
    "|such_as|of|to|in|from|given|given the \\S+|title|quote|review|of the \\S+|(?:this|the) sentence|explain|is"
    "|page|book|movie|film|song|text|article|paper|essay|story|poem|language|type|use this"
)
_OF_A_WORD = "spell|repeat|define|mean|pronounce|translate|rephrase|of say|sees|for the following"
_TIES = "with|word|phrase|line|sentence|thing|be|by|on|in|at|say|read|as"
_REACH = 7
_START = "start|first|lead|kick|prefix|preface|launch|opener|before anything"
_END = "end|last|final|sign|sign-off|wrap (?:\\S+ )?up|round (?:\\S+ )?off|cap (?:\\S+ )?off|leave (?:\\S+ )?with"
_STILL_A_TERM = (
    f"N of|choose|pick|{_START}|{_END}|avoid|(?:mention|instance|occurrence|use) of"
    "|(?:work|slip|throw|drop|weave|sneak|squeeze|fit) in"
)
_CHOOSING = (
    r"N of|either|choose|pick|choices|option|label|allowed (?:answer|value|response|reply)|valid (?:answer|value)"
)
_ALONE = r"only|just|nothing (?:else|more)|alone|exactly|N word|simply"
_BARE_CHOICE = (
    r"((?:answer|reply|respond) (?:(?:with|only|just|either|:) )*)((?:\S+ , )*(?:\S+ )?or \S+ )(?:only |[.,:] |and )"
)
_ANSWERING = "answer|reply|respond|response|output|return|label|say|give|verdict"


def read_worded(spot: Spot) -> Found:
    if spot.kind == "letter":
        return _letter(spot)
    places = _quoted(spot) if spot.kind == "Q" else _bare(spot)
    if not places:
        return ()
    terms = tuple(_term(spot, at) for at in places)
    joined = f" {' '.join(spot.kinds[spot.at : places[-1] + 1])} "
    earlier = f" {' '.join(spot.kinds[: spot.at + 1])} "
    spot.taken.update(places)
    if spot.kind == "Q" and _is_material(spot):
        return ()
    if spot.says("(?:nothing|no (?:other )?(?:word|text)) (?:\\S+ ){0,3}after", spot.before):
        return [EndsWith(terms)]
    edge = _edge(spot, places[-1])
    is_of_a_part = spot.says("contain|mention|appear|use|somewhere|work|avoid")
    if not edge and not is_of_a_part and not spot.is_denied and _is_a_choice(spot, len(terms), joined, earlier):
        return [OneOf(terms)]
    if edge and not (spot.scope and is_of_a_part and not spot.says("start|end")):
        placed: Constraint = StartsWith(terms) if edge == "start" else EndsWith(terms)
        return _scoped(spot, [Not(placed) if spot.is_denied else placed], terms)
    times = _times(spot, places[-1])
    if times is not None:
        amount = spot.bounded(times, "exactly")
        found: list[Constraint] = [Avoids(term) if amount == NONE else Contains(term, amount or SOME) for term in terms]
        return _scoped(spot, found, terms) if amount else [f'"{terms[0].lower()}"']
    after = f" {' '.join(spot.kinds[places[-1] + 1 : spot.span.stop][:6])} "
    is_used = spot.kind != "Q" or spot.says(_USING, spot.within(5, 0)) or spot.says(_USED, after)
    if spot.is_denied and (is_used or spot.near(-1) in _NOUNS or len(spot.span) <= len(joined.split()) + 6):
        return _scoped(spot, list(map(Avoids, terms)), terms)
    if spot.is_permitted or spot.is_denied or not is_used or spot.says(_OF_A_WORD, spot.before):
        return ()
    if len(terms) > 1 and (spot.says("or", joined) or spot.says("(?:N|any) of", spot.before)):
        count = next((each.value for each in spot.phrase.tokens[spot.span.start : spot.at] if each.kind == "N"), SOME)
        return [ContainsAny(terms, Amount("at_least", count.numbers) if count.relation == BARE else count)]
    return _scoped(spot, list(map(Contains, terms)), terms)


def _term(spot: Spot, at: int) -> str:
    token = spot.phrase.tokens[at]
    term = token.value if token.kind == "Q" else spot.written(at)
    return str(term.rstrip(",.") or term)


def _quoted(spot: Spot) -> list[int]:
    places = [spot.at]
    for at in range(spot.at + 1, spot.span.stop):
        if spot.kinds[at] == "Q":
            places.append(at)
        elif spot.kinds[at] not in _JOINTS and spot.kinds[at] not in ("the", *_NOUNS):
            break
    return places


def _bare(spot: Spot) -> list[int]:
    """Terms without quotation marks: after "the word", after "first word is", or in a list after a colon."""
    is_listed = spot.kind == ":" and spot.says(
        f"keyword|(?:these|following|forbidden|require) (?:word|term)|{_CHOOSING}", spot.within(4, 0)
    )
    is_named = spot.kind in _NOUNS and spot.near(-1) == "the"
    is_placed = spot.kind == "be" and spot.says("(?:first|last|final|start|end) word", spot.before)
    is_unsaid = spot.kind == "say" and spot.near(2) == "." and spot.is_denied
    if is_unsaid and spot.near(1) not in (*_NO_TERM, "anything", "why", "more", "so", "much", "else"):
        return [spot.at + 1]
    if spot.kind in ("yes", "true") and spot.near(1) in ("or", "/") and spot.near(2) in ("no", "false"):
        return [spot.at, spot.at + 2]
    choices = spot.near(-1) != "your" and pattern(_BARE_CHOICE).match(" ".join(spot.kinds[spot.at :]) + " . ")
    if (
        choices
        and "or" in choices[2].split()
        and _NO_TERM.isdisjoint(choices[2].split())
        and COUNTABLE.isdisjoint(choices[2].split())
    ):
        first = spot.at + choices[1].count(" ")
        return [first + at for at, kind in enumerate(choices[2].split()) if kind not in _JOINTS]
    if not (is_listed or is_named or is_placed):
        return []
    places: list[int] = []
    kinds = [*spot.kinds, "."]
    is_plural = is_listed or spot.written(spot.at).endswith("s")
    for at in range(spot.at + 1, len(kinds)):
        if kinds[at] in _JOINTS and (is_plural or kinds[at] == "or") and places:
            continue
        if (kinds[at] in _NO_TERM and kinds[at] != "no") or kinds[at] in _JOINTS or at - 1 in places:
            # In "blue sky, bridge" nothing says where a term ends.
            return [] if (is_listed or is_placed) and kinds[at] not in (".", ",", "and") else places
        places.append(at)
    return places


def _is_material(spot: Spot) -> bool:
    is_markup = not any(map(str.isalnum, spot.token.value)) and not {"highlight", "bullet"}.isdisjoint(spot.kinds)
    is_code = spot.written(spot.at)[0] == "`" or spot.token.value != spot.token.value.strip()
    is_markup |= is_code and spot.near(-1) not in _NOUNS
    is_long = len(spot.token.value) > 120 or spot.says("complete|continue|follow|following sentence", spot.before)
    is_introduced = pattern(f" (?:{_MATERIAL}) (?:: )?$").search(spot.before) is not None
    return (
        is_markup
        or is_long
        or (
            is_introduced
            and not spot.says(
                _STILL_A_TERM,
                spot.before,
            )
        )
    )


def _edge(spot: Spot, last: int) -> str:
    """The nearer of a word of starting and one of ending."""
    before, after = (
        spot.before + f"{spot.kind} " * (spot.kind != "Q"),
        f" {' '.join(spot.kinds[last + 1 : spot.span.stop])} ",
    )
    ordinal_part = r" (?:first|last|final) (?=(?:sentence|paragraph|line|bullet|stanza) .*(?:start|end) )"
    before = pattern(ordinal_part).sub(" ", before)
    before = pattern(
        r" (?:first|last|final) (?!(?:N )?(?:word|phrase|thing|line|sentence|paragraph|bullet|character) )"
    ).sub(" ", before)
    distances = {}
    for name, cues in (("start", _START), ("end", _END)):
        if found := pattern(f".* (?:{cues}) ").match(before):
            distances[name] = before[found.end() :].count(" ")
        elif found := pattern(f" (?:{cues}) ").search(after):
            distances[name] = after[: found.start()].count(" ") + 1
    if spot.says("to (?:start|end) (?:a|an|my|our)", after):  # What the user will do with it.
        return ""
    is_tied = spot.says(_TIES, before[-24:] + after[:30])
    return min(
        (name for name in distances if is_tied and distances[name] <= _REACH), key=distances.__getitem__, default=""
    )


def _is_a_choice(spot: Spot, count: int, joined: str, earlier: str) -> bool:
    whole = f" {spot.phrase.skeleton}"
    if count == 1:
        return spot.says(_ANSWERING, earlier) and spot.says(
            "nothing (?:else|more)|(?:only|just|N word) (?:the word |: )?Q", whole
        )
    if spot.says("that (?:they|it) be", spot.within(3, 0)) and not spot.says(_ANSWERING, earlier):
        return False
    is_offered = spot.says("or|/", joined) or spot.says(_CHOOSING, earlier)
    is_bare_pair = spot.kind in ("yes", "true") and len(spot.span) <= 6
    return is_offered and (spot.says(f"{_ANSWERING}|{_ALONE}|{_CHOOSING}", whole) or is_bare_pair)


def _times(spot: Spot, last: int) -> Amount | None:
    kinds = [*spot.kinds, "."]
    reach = spot.span.stop + spot.remarks.count(" ") - 1
    for at in [*range(last + 1, min(reach, len(spot.kinds))), *reversed(range(spot.span.start, spot.at))]:
        if kinds[at] == "N" and kinds[at + 1] in ("time", "occurrence", "instance", "mention", "use"):
            return spot.amount_at(at)
    return spot.amount_at(spot.at - 1) if spot.near(-1) == "N" and spot.kind == "Q" else None


def _scoped(spot: Spot, constraints: list[Constraint], terms: tuple[str, ...]) -> Found:
    scope = spot.scope
    if scope is None:
        return constraints
    part, place = scope
    if not part:
        return [f'"{terms[0].lower()}"']
    is_the_edge = {1: StartsWith, -1: EndsWith}.get(place)
    return [each if type(each) is is_the_edge else InPart(part, each, place) for each in constraints]


def _letter(spot: Spot) -> Found:
    if spot.at + 1 >= len(spot.kinds) or spot.near(-1) not in ("the", "no", "any"):
        return ()
    letter = _term(spot, spot.at + 1)
    if len(letter) != 1 or not letter.isalpha():
        return ()
    spot.taken.add(spot.at + 1)
    if spot.says("start|end"):
        return ["letters at an edge"] if spot.says("each|every|all") else ()
    times = _times(spot, spot.at + 1)
    amount = spot.bounded(times) if times else NONE if spot.is_denied else None
    return [Letter(letter, amount)] if amount else ["Letter"] * spot.says("contain|use|have")
