"""Finding the instructions about the response in a user's prompt. A doubtful one is left out."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.counts import Contains, ContainsAny, Count, Parts
from judgec.kit.constraints.forms import Json, Language, LetterCase, OneOf, StartsWith
from judgec.kit.constraints.frames import (
    GENRE,
    NEGATORS,
    RESPONSE,
    Frame,
    linking_words,
    opens_a_requirement,
    read_closing,
    read_frame,
)
from judgec.kit.constraints.lexer import Phrase
from judgec.kit.constraints.prompts import read_sentences
from judgec.kit.constraints.strict import Match, carry, find_matches, sample_end
from judgec.kit.constraints.triggers import may_hold_constraints
from judgec.kit.constraints.vocabulary import TEXT_UNITS, THINGS
from judgec.kit.language import LANGUAGE_NAMES
from judgec.kit.lazy import pattern

_MAX_SENTENCE = 1200
_MAX_SENTENCES = 40


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.replace("|", " ").split())


_COMMANDS = _words(
    """write rewrite give keep make use contain avoid answer respond reply return output provide add put start end wrap
    format limit restrict ensure explain describe summarize summarise tell create generate list produce compare discuss
    outline suggest recommend expand edit revise rephrase paraphrase translate convert turn elaborate craft prepare help
    come plan design develop imagine pretend act highlight bold italic separate mention say state name define analyze
    analyse critique evaluate review classify extract identify find show offer continue complete shorten condense stay
    try aim remember be do never always only no please send label mark express sum brainstorm propose argue solve"""
)
_OPENERS = _words(
    ", : also and but so then now finally first next lastly additionally however just simply kindly N . •"
)
_ADDRESS = (
    r"(?:can|could|would|will) (?:you|u) |i (?:really |just |also )?(?:want|need|would like|be looking for|do not want) "
    r"|you (?:must|should|can not|can only|may not|may only|need to|have to|be (?:not |only )?(?:allowed|require|to))"
    rf"|(?:{RESPONSE}|{GENRE}|it|there|thing|word|letter|Q) (?:\S+ ){{0,4}}?(?:must|should|need to|have to|can not|be allowed|be not allowed)"  # noqa: E501
    r"|(?:what|how|why|who|which|when|where|be|do) .*(?:in|use|with) N "
)
_NAMES_THE_RESPONSE = (
    rf"(?:your|the) (?:entire |final )?(?:{RESPONSE}|summary|rewrite) |^(?:please )?(?:answer|respond|reply) "
)
_CONDITIONS = _words("if unless whenever otherwise except else optionally")
# In a request for a program, "returns JSON" and "starts with 'a'" are about the program.
_PROGRAMMING = _words("function program script regex query method algorithm api endpoint class command formula code")
_REPORTING = _words("said says asked asks told wants wanted whether why how who whose where when because")
# A limit in a sentence that names one of these is the limit of that part.
_PORTIONS = _words(
    """each every per title headline subject introduction intro conclusion caption heading name tagline slogan
    first last second followed another then additional extra remove delete replace count"""
)
_CLAUSE_ENDS = _words(", . : and but")
_MAY_FOLLOW = _CLAUSE_ENDS | _words(
    """or nor about on for in to with without use that which such_as like so as at when while explaining describing
    summarizing summarising discussing regarding please separate not no where by from what how why"""
)
_REPEATS = r"(?i)\b(?:repeat|restate|copy|echo)(?:ing)? (?:[\w,]+ ){0,4}?(?:request|prompt|question|instruction|sentence|text|line|it)\b"


def find_constraints(prompt: str) -> tuple[Constraint, ...]:
    """The constraints that a prompt puts on the response. Those in quoted material or under a condition are left out."""
    if not may_hold_constraints(prompt):
        return ()
    found: list[Constraint] = []
    budget = _MAX_SENTENCES
    for start, sentence, in_material in read_sentences(prompt):
        if len(sentence) > _MAX_SENTENCE or not may_hold_constraints(sentence):
            continue
        if in_material and not _speaks_of_the_response(sentence):
            continue
        found += _in_sentence(Phrase(sentence))
        found += _repetition(prompt, start, sentence)
        if not (budget := budget - 1):
            break
    return _consistent([each for each in dict.fromkeys(found) if "{{" not in prompt or "{{" not in repr(each)])


def _speaks_of_the_response(sentence: str) -> bool:
    return pattern(_NAMES_THE_RESPONSE).search(sentence.lower().lstrip().replace(".", " ")) is not None


def _repetition(prompt: str, start: int, sentence: str) -> list[Constraint]:
    """ "First repeat my request exactly": the response opens with the first words of the prompt."""
    lowered = sentence.lower()
    asks = "first" in lowered or "before" in lowered or "begin" in lowered or "start" in lowered
    if not (start and asks and pattern(_REPEATS).search(sentence)) or "below" in lowered:
        return []
    request = prompt[:start].strip().partition("\n")[0]
    return [StartsWith((request,))] if request and "not repeat" not in lowered.partition(",")[0] else []


def _in_sentence(phrase: Phrase) -> Iterator[Constraint]:
    matches = find_matches(phrase)
    if not matches:
        return
    skeleton = phrase.skeleton
    kinds = skeleton.split()
    if not _CONDITIONS.isdisjoint(kinds):
        return
    directive = _is_directive(phrase, kinds)
    reached, previous = 0, None
    for found in matches:
        start, end = found.match.span()
        if start < reached:
            continue
        passive, end = read_closing(skeleton, sample_end(skeleton, end))
        frame = _frame(skeleton, reached, found, passive, previous, directive)
        constraints = found.rule.read(phrase, found.match, frame) if frame else []
        if frame and constraints and _is_about_the_response(phrase, found, end, frame, constraints[0]):
            yield from constraints
            reached, previous = end, frame


def _is_directive(phrase: Phrase, kinds: list[str]) -> bool:
    """Whether a sentence tells the model to do something, rather than describing something."""
    for position, token in enumerate(phrase.tokens):
        opens = position == 0 or kinds[position - 1] in _OPENERS
        if opens and token.kind in _COMMANDS and _is_imperative(phrase.original(token)):
            return True
    return pattern(_ADDRESS).search(phrase.skeleton) is not None


def _is_imperative(verb: str) -> bool:
    verb = verb.lower()
    return (
        verb not in ("is", "are", "been", "written", "given")
        and not verb.endswith(("ed", "ing"))
        and (verb[-1] != "s" or verb in ("discuss", "express", "always"))
    )


def _frame(
    skeleton: str, reached: int, found: Match, passive: str, previous: Frame | None, directive: bool
) -> Frame | None:
    before = skeleton[reached : found.match.start()]
    if not directive:
        # A note such as "Max 100 words." has no verb; "The essay has 500 words." only describes.
        verbless = not passive.startswith(("be use", "appear")) and {"be", "have", "contain", "use"}.isdisjoint(
            before.split()
        )
        clause = before.lstrip(",. ").removeprefix("N . ")
        rest = skeleton[read_closing(skeleton, found.match.end())[1] :]
        alone = rest[:1] in ("", ",", ".") or rest.startswith(("and ", "or "))
        telling = "N " in found.match[0] or clause or "only " in rest + found.match[0] or passive or previous
        if not (verbless and alone and telling and opens_a_requirement(clause)):
            return None
    link = linking_words(before)
    clause_words = pattern(r"(?:^| )(?:[,.:]|and|but) ").split(f" {before[: len(before) - len(link)]}")[-1].split()
    joiner = before[: len(before) - len(link)].strip(", ") or ","
    joined = previous is not None and joiner in (",", "and", "or", "nor", "/")
    frame = read_frame(link, passive)
    if frame is None:
        return None
    if joined:
        return carry(frame, previous, joiner, found.match[0])
    if not NEGATORS.isdisjoint(clause_words) and not frame.negated:
        if clause_words[-1] in ("or", "nor"):  # "Do not use slang or emoji."
            return frame._replace(negated=True)
        if " ".join(clause_words[:5]).endswith(("not want", "not want you", "not want it", "not want to see")):
            return frame._replace(negated=True)
        return None
    if not _REPORTING.isdisjoint(clause_words[-4:]) or clause_words[-1:] == ["or"]:
        return None
    if not link and not passive and clause_words and not _stands_alone(found, clause_words[-1]):
        return None
    if not link and not passive and not clause_words and not NEGATORS.isdisjoint(before.split()):
        return None  # "Avoid slang, emoji and jargon": the list is too loose to follow.
    return frame


def _stands_alone(found: Match, word_before: str) -> bool:
    """Whether a constraint needs no linking word: it has its own verb, or is a size as in "a short 50-word note"."""
    first = found.match[0].partition(" ")[0]
    if word_before in ("the", "this", "these", "those", "my", "following", "first", "last", "next", "which"):
        return False
    if first in ("start", "end", "wrap", "highlight"):
        return word_before in ("that", "sure", "please", "then", "also", "it", "you")
    return first in ("N", "a", "an", "in", "the", "each", "every", "all") and (
        first != "in" or "json" in found.match[0]
    )


def _is_about_the_response(phrase: Phrase, found: Match, end: int, frame: Frame, constraint: Constraint) -> bool:
    skeleton = phrase.skeleton
    before, after = skeleton[: found.match.start()].split(), skeleton[end:].split()
    following = after[0] if after else "."
    named = pattern(_NAMES_THE_RESPONSE).search(skeleton) is not None
    if not named and not _PROGRAMMING.isdisjoint(before) and not _explains(before, constraint):
        return False
    if following == "or" and not frame.negated and after[1:2] != ["so"]:
        return False
    if isinstance(constraint, Count | Parts):
        return _counts_the_response(found, before, after, frame, constraint)
    if {"each", "every"} & {*before[-8:], *after[:3]}:
        return False
    if isinstance(constraint, Language):
        speaks = not frame.words.isdisjoint(("respond", "reply", "answer", "write", "use", "be", "output", "only"))
        whole = "in" in frame.words and {"translate", "say", "word", "phrase", "mean", "name"}.isdisjoint(before)
        closed = following in _CLAUSE_ENDS or following in ("about", "on", "with", "use", "that", "for", "to")
        several = sum(word in _language_words() for word in before + after) and "only" not in skeleton
        return closed and not several and (whole or (speaks and "only" in skeleton)) and "about" not in before[-3:]
    if isinstance(constraint, Json):
        return (
            not frame.negated
            and following in _MAY_FOLLOW
            and (
                named
                or "in" in frame.words
                or "as" in frame.words
                or bool(frame.words & {"return", "output", "use", "only", "into"})
                or "wrap" in found.match[0]
            )
        )
    if isinstance(constraint, LetterCase):
        return following in _MAY_FOLLOW - {"for", "when", "at"} and {
            "word",
            "name",
            "title",
            "convert",
            "some",
            "Q",
        }.isdisjoint(before[-6:])
    if isinstance(constraint, OneOf):
        return (
            following in _CLAUSE_ENDS
            and not frame.negated
            and not frame.words.isdisjoint(("answer", "respond", "reply", "output", "return"))
            or (named and "be" in frame.words and len(constraint.options) > 1)
        )
    if isinstance(constraint, Contains | ContainsAny) and not pattern(r"word |phrase |term |time |postscript").search(
        found.match[0]
    ):
        return not frame.words.isdisjoint(("contain", "mention")) and following in _CLAUSE_ENDS
    if "start " in found.match[0] or "end " in found.match[0]:
        return (
            named
            or _PORTIONS.isdisjoint(before)
            and {"word", "line", "sentence", "name"}.isdisjoint(before[-3:])
            or "paragraph" in found.match[0]
        )
    return True


@cache
def _language_words() -> frozenset[str]:
    return frozenset(name.lower() for name in LANGUAGE_NAMES.values())


def _explains(before: list[str], constraint: Constraint) -> bool:
    """ "Explain this function in 50 words" limits the response."""
    return isinstance(constraint, Count) and not {"explain", "describe", "summarize", "summarise"}.isdisjoint(before)


def _counts_the_response(
    found: Match, before: list[str], after: list[str], frame: Frame, constraint: Count | Parts
) -> bool:
    if isinstance(constraint, Parts) or constraint.per:
        return True
    following, heart = after[0] if after else ".", found.match[0].split()
    if {"each", "every", "per"} & {*before, *after[:3]} and not (
        frame.negated or after[:2] == [",", "each"] or after[:1] == ["each"] and after[1:2] not in ([], ["."])
    ):
        return False
    if constraint.unit not in TEXT_UNITS.values():
        topical = "about" in before[-5:] and frame.words <= {"with", "without", "no", "in", "on"} and "N" not in heart
        vague = constraint.unit in (
            "lists",
            "numbers",
            "questions",
            "list items",
            "titles",
            "periods",
            "colons",
            "tables",
            "links",
        )
        if (
            vague
            and not frame.negated
            and (following not in _CLAUSE_ENDS or not frame.words & {"contain", "have", "as", "use", "add"})
        ):
            return False
        return (
            not topical
            and (following in _MAY_FOLLOW or "N" in heart)
            and not (frame.negated and following in ("to", "that", "for", "from", "which", "about"))
        )
    clause = before[max((n for n, word in enumerate(before) if word in (".", "and")), default=0) :]
    if not _PORTIONS.isdisjoint(clause) or "then" in after or "followed" in after:
        return False
    if any(
        word == "N" and unit not in TEXT_UNITS and unit not in THINGS and unit.endswith("s")
        for word, unit in pairwise(before)
    ):
        return False  # "Three tweets of under 280 characters."
    attributive = heart[0] in ("a", "an") or before[-1:] in (["a"], ["an"]) or heart[-1] in _words(GENRE)
    if attributive:
        return (
            _PORTIONS.isdisjoint(after[:1])
            and bool(_COMMANDS & set(before) or "want" in before or "need" in before or "like" in before)
            and {"this", "my", "the", "from", "for", "about"}.isdisjoint(before[-2:])
        )
    if following == "of" or (following not in _MAY_FOLLOW and not following.endswith("ing")):
        return False
    if (
        constraint.unit in ("words", "characters")
        and constraint.amount.bounds()[0] < 20
        and constraint.amount.relation not in ("at_most", "under")
    ):
        return (
            not frame.words.isdisjoint(("in", "answer", "respond", "reply", "be")) and following != "that"
        )  # Not "give me 5 words that rhyme".
    return True


def _consistent(found: list[Constraint]) -> tuple[Constraint, ...]:
    """Without the counts that cannot both hold: they were about different parts of the response."""
    counts = [each for each in found if isinstance(each, Count) and not each.per]
    clashing = {
        each.unit
        for each in counts
        for other in counts
        if each.unit == other.unit and each.amount.bounds()[0] > other.amount.bounds()[1]
    }
    return tuple(each for each in found if not (isinstance(each, Count) and each.unit in clashing))
