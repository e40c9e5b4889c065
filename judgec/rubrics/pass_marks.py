"""The score at which a rubric says that a response passes."""

import re

from judgec.rubrics.items import SUBJECT, Place
from judgec.rubrics.weights import Percent
from judgec.spec.rubric import Rubric

_SCORE = (
    r"(?P<score>\d{1,4}(?:\.\d+)?|\.\d+) ?(?P<percent>%|percent)?(?: ?(?:/|out of|of) ?(?:the )?(?P<whole>\d{1,4}))?"
)
_UNIT = r"(?: (?:total )?(?P<unit>points?|pts|marks|criteria|checks|items))?"
_MARK = rf"{_SCORE}\+?{_UNIT}(?: or (?:more|higher|above|better))?"
_IS = r"(?: ?[:=]| is| of| at)?"
_BOUND = r"(?:(?:an? |the )?(?:(?:overall|total|weighted|average|minimum) )*(?:score|total|rating)(?: of| is)? )?"
_AT_LEAST = r"(?:(?:at least|a minimum of|>=|≥|(?P<strict>above|over|more than|>)) ?)?"
_WHO = rf"(?:{SUBJECT} )?"
_STATEMENTS = (
    rf"(?:the )?(?:(?:minimum |overall )?pass(?:ing)?(?: ?/ ?fail)? ?(?:mark|score|threshold|grade|bar)|threshold|pass"
    rf"|minimum score(?: to pass)?){_IS} {_BOUND}{_AT_LEAST}{_MARK}",
    rf"{_WHO}pass(?:es)? (?:(?:only )?(?:at|with|if|when|from) )?{_WHO}(?:(?:scores?|gets?|earns?|meets?|reaches) )?"
    rf"{_BOUND}{_AT_LEAST}{_MARK}",
    rf"(?:to pass, )?{_WHO}(?:(?:must|needs? to|has to|should) (?:score|get|earn|reach|meet)|needs?|requires?) "
    rf"{_BOUND}{_AT_LEAST}{_MARK}(?: overall)?(?(unit)(?: to pass)?|(?(percent)(?: to pass)?|(?: to pass)))",
    rf"(?:an? |the )?(?:scores? (?:of )?|anything )?{_AT_LEAST}{_MARK} (?:pass(?:es)?|is a pass|is passing"
    r"|(?:is (?:needed|required) )?to pass)",
    rf"(?:(?:an? |any )?scores? |anything )?(?:below|under|less than) {_MARK} (?:fails?|is a fail(?:ure)?)",
    rf"{_WHO}fails? (?:if (?:it scores|the score is) )?(?:below|under) {_MARK}",
)
_JUST_ABOVE = 1e-6


def states_a_pass_mark(sentence: str) -> bool:
    return _statement(sentence) is not None


def _statement(sentence: str) -> re.Match[str] | None:
    bare = sentence.strip(". ")
    return next(filter(None, (re.fullmatch(each, bare, re.IGNORECASE) for each in _STATEMENTS)), None)


def read_pass_mark(said: str, rubric: Rubric, place: Place) -> float:
    """From 0 to 1. `said` is a whole statement, or only its figure: "80%", "0.8", "4 out of 5", "7 points"."""
    match = _statement(said) or re.fullmatch(_MARK, said, re.IGNORECASE)
    mark = _as_a_share(match, rubric) if match else None
    if match is None or mark is None or not 0 <= mark <= 1:
        raise place.error(f"the pass mark in {said[:60]!r} is unclear.", 'Write it as a share, such as "80%".')
    return min(1.0, round(mark, 9) + _JUST_ABOVE * bool(match.groupdict().get("strict")))


def _as_a_share(match: re.Match[str], rubric: Rubric) -> float | None:
    score, whole, unit = float(match["score"]), float(match["whole"] or 0), (match["unit"] or "").lower()
    earning = [each.weight for each in rubric.requirements if not each.penalty and (each.weight or not each.rule)]
    if match["percent"]:
        return score / 100
    if unit in ("criteria", "checks", "items"):
        return score / (whole or len(earning)) if len(set(earning)) == 1 else None
    if score < 1 and not whole and not unit:
        return score
    if rubric.scale and whole in (0, rubric.scale[1]) and rubric.scale[0] < score <= rubric.scale[1]:
        return (score - rubric.scale[0]) / (rubric.scale[1] - rubric.scale[0])
    if whole or (score == 1 and not unit):
        return score / (whole or 1)
    if earning and all(earning):
        return score / (100 if isinstance(earning[0], Percent) else sum(weight or 0 for weight in earning))
    return None
