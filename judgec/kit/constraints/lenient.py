"""Finding the instructions about the response in a user's prompt. A doubtful one is left out."""

import re
from collections.abc import Iterator

from judgec.kit.constraints.amounts import at_least
from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.counts import Count, Parts
from judgec.kit.constraints.forms import StartsWith
from judgec.kit.constraints.frames import NEGATORS, Frame, linking_words, opens_a_requirement, read_closing, read_frame
from judgec.kit.constraints.lexer import Phrase
from judgec.kit.constraints.prompts import is_directive, names_the_response, read_sentences
from judgec.kit.constraints.strict import carry, find_matches, sample_end
from judgec.kit.constraints.targets import CLAUSE_ENDS, Site, is_about_the_response
from judgec.kit.constraints.triggers import may_hold_constraints
from judgec.kit.constraints.vocabulary import word_set
from judgec.kit.lazy import once_per_text, pattern

_MAX_SENTENCE = 1200
_MAX_SENTENCES = 40
_CONDITIONS = word_set("if unless whenever otherwise except optionally")
_OPENING_CONDITION = r"(?:^|[,.:] |\b(?:and|but|only|N) )(?:if|unless|whenever|otherwise|optionally) "
_REPORTING = word_set("said asks asked told wants wanted whether why how who whose where when because")
_DESCRIBING = word_set("be have contain use")
_POINTING = word_set("the this these those my following first last next which")
_ASKS_TO_REPEAT = (
    r"(?<!not )\b(?:repeat|restate|by (?:repeating|restating)) (?:\w+ ){0,3}?"
    r"(?:request|prompt|question|sentence|first line)\b"
)


@once_per_text
def find_constraints(prompt: str) -> tuple[Constraint, ...]:
    """The constraints that a prompt puts on the response, but not those in quoted material or under a condition."""
    if not may_hold_constraints(prompt):
        return ()
    found: list[Constraint] = []
    budget = _MAX_SENTENCES
    for start, sentence, in_material in read_sentences(prompt):
        if len(sentence) > _MAX_SENTENCE or not may_hold_constraints(sentence):
            continue
        if in_material and not names_the_response(sentence):
            continue
        # Braces in a prompt are its own text, not variables of a rubric.
        found += [each for each in _in_sentence(Phrase(sentence)) if "{{" not in sentence or "{{" not in repr(each)]
        found += _repetition(prompt, start, sentence)
        if not (budget := budget - 1):
            break
    return _reconcile(list(dict.fromkeys(found))) if len(found) > 1 else tuple(found)


def _repetition(prompt: str, start: int, sentence: str) -> list[Constraint]:
    """To "first repeat my request exactly" is to open with the prompt's own first line."""
    lowered = sentence.lower()
    if (
        not start
        or ("repeat" not in lowered and "restat" not in lowered)
        or not pattern(_ASKS_TO_REPEAT).search(lowered)
    ):
        return []
    first = pattern(r"\b(?:first|before|begin|beginning|start)\b").search(lowered)
    verbatim = pattern(r"word (?:for|by) word|verbatim|exact|without chang|as it is").search(lowered)
    request = prompt[:start].strip().partition("\n")[0]
    plain = request and "{{" not in request and "below" not in lowered
    return [StartsWith((request,))] if first and verbatim and plain else []


def _in_sentence(phrase: Phrase) -> Iterator[Constraint]:
    matches = find_matches(phrase)
    skeleton = phrase.skeleton
    if not matches or pattern(_OPENING_CONDITION).search(skeleton):
        return
    directive = is_directive(phrase)
    reached = refused = 0
    previous: Frame | None = None
    for rule, match in matches:
        if match.start() < reached or match.end() <= refused:
            continue
        passive, end = read_closing(skeleton, sample_end(skeleton, match.end()))
        gap = skeleton[reached : match.start()]
        if not _CONDITIONS.isdisjoint(skeleton[end:].split()[:8]):
            continue
        if not directive and not _is_a_note(gap, match, passive, skeleton[end:], previous):
            continue
        link = linking_words(gap)
        lead = gap[: len(gap) - len(link)].split()
        frame = _frame(lead, link, passive, match[0], previous)
        if frame is None or not (constraints := rule.read(phrase, match, frame)):
            continue
        before = skeleton[: match.start() - len(link)].split()
        if is_about_the_response(constraints[0], Site(phrase, before, match[0].split(), skeleton[end:].split(), frame)):
            yield from constraints
            reached, previous = end, frame
        else:
            refused = match.end()


def _is_a_note(gap: str, match: re.Match[str], passive: str, rest: str, previous: Frame | None) -> bool:
    """A note such as "Max 100 words." instructs without a verb; "The essay has 500 words." only describes."""
    clause = gap.lstrip(",. ").removeprefix("N . ")
    if passive.startswith(("be use", "appear")) or not _DESCRIBING.isdisjoint(clause.split()):
        return False
    telling = "N " in match[0] or "only " in match[0] or clause or passive or previous
    return bool(telling) and (rest.partition(" ")[0] or ".") in CLAUSE_ENDS | {"or"} and opens_a_requirement(clause)


def _frame(lead: list[str], link: str, passive: str, heart: str, previous: Frame | None) -> Frame | None:
    """The frame of a constraint in the middle of a sentence. `lead` is what comes before its linking words."""
    frame = read_frame(link, passive)
    if frame is None:
        return None
    if previous is not None and set(lead) <= {",", "and", "or", "nor", "/"}:
        return carry(frame, previous, lead[-1] if lead else ",", heart)
    clause = lead[max((n + 1 for n, word in enumerate(lead) if word in CLAUSE_ENDS), default=0) :]
    has_topic = "about" in clause or (clause[:1] in (["explain"], ["describe"]) and clause[1:2] in (["why"], ["how"]))
    if has_topic and (link.startswith("without ") or (link == "in " and heart.startswith("N "))):
        return frame  # The topic is over: "about why nobody likes rain in 50 words".
    if not frame.negated and not NEGATORS.isdisjoint(clause):
        reaches_here = clause[-1] in ("or", "nor") or "not want" in " ".join(clause[-4:])
        return frame._replace(negated=True) if reaches_here else None
    if not _REPORTING.isdisjoint(clause[-4:]) or clause[-1:] == ["or"]:
        return None
    if link or passive:
        return frame
    if clause:
        return frame if _needs_no_link(heart, clause[-1]) else None
    # A bare noun may be one more item of a list that was not understood: "avoid slang, emoji and jargon".
    stands = not lead or _needs_no_link(heart, "please") or (NEGATORS.isdisjoint(lead) and "only " in heart)
    return frame if stands else None


def _needs_no_link(heart: str, word_before: str) -> bool:
    """Whether a constraint has a verb of its own, or is a size as in "a short 50-word note"."""
    first = heart.partition(" ")[0]
    if first in ("start", "end", "wrap", "repeat", "highlight", "bold", "italic", "separate", "capitalize"):
        return word_before in ("that", "sure", "please", "then", "also", "it", "you")
    has_a_verb = " appear " in heart or " should " in heart or " must " in heart
    return word_before not in _POINTING and (has_a_verb or first in ("N", "a", "an", "the", "each", "every", "all"))


def _reconcile(found: list[Constraint]) -> tuple[Constraint, ...]:
    """Join a separator to the count it belongs with, and drop counts that clash: they were of different parts."""
    counts = [each for each in found if isinstance(each, Count) and not each.per]
    dropped: set[Constraint] = {
        each
        for first in counts
        for second in counts
        if first.unit == second.unit and first.amount.bounds()[0] > second.amount.bounds()[1]
        for each in (first, second)
    }
    blocks = next((each for each in counts if each.unit == "paragraphs" and each not in dropped), None)
    for position, each in enumerate(found):
        if blocks and isinstance(each, Parts) and each.amount == at_least(2):
            found[position] = each._replace(amount=blocks.amount)
            dropped.add(blocks)
    return tuple(each for each in found if each not in dropped)
