"""Programs for the criteria about a final answer: that it equals the reference, and that it is boxed."""

import re

_LEAD = r"(?:(?:always|must|should|please) )*"
_ANSWER = r"(?:(?:the|its|your|a) )?(?:(?:response|model)'s )?(?:final (?:numeric(?:al)? )?(?:answer|result)|answer)"
_IS = r"(?:is|(?:must|should|has to|needs to) be)"
_REFERENCE = r"(?:the )?(?:reference|gold|expected|correct|ground[ -]truth|target)(?: answer| solution| value| result)?"
_SAME = r"(?:(?:mathematically|numerically) )?(?:equal to|equivalent to|the same as)"
_EQUALS = (
    rf"{_ANSWER} (?:(?:(?:must|should|has to|needs to) )?(?:equals?|match(?:es)?|agrees? with)|{_IS} {_SAME})"
    rf" {_REFERENCE}|(?=.*final ){_ANSWER} {_IS} (?:correct|right)"
    rf"|{_LEAD}(?:(?:gives?|reach(?:es)?|arrives? at|gets?) (?:the )?)?(?:correct|right) final answer"
)
_PUTS = (
    rf"(?:{_LEAD}(?:put|place|give|write|wrap|enclose|state|present|provide|report|end)s? (?:with )?{_ANSWER}"
    rf"|{_ANSWER}(?: {_IS}| (?:(?:must|should) )?(?:appears?|go(?:es)?))?"
    r"(?: (?:given|written|wrapped|enclosed|placed))?)"
    r" (?:in|inside|within|between|using) (?:an? )?"
)
_BOX = r"(?:latex )?\\*boxed ?(?:\{[. …]*\})?(?: format| notation)?"
_EQUALS_PROGRAM = """from judgec.kit import Case, Verdict, cannot_tell
from judgec.kit.answers import check_answer


def judge(case: Case) -> Verdict:
    score, reason = check_answer(case.response, case.references, case.prompt)
    if score is None:
        return cannot_tell(reason)
    return (1.0 if score >= 0.5 else 0.0), reason
"""
_BOXED_PROGRAM = """from judgec.kit import Case, Verdict
from judgec.kit.answers import boxed, final_answer


def judge(case: Case) -> Verdict:
    boxes, answer = boxed(case.response), final_answer(case.response)
    if boxes and (answer.how == "boxed" or boxes[-1] == answer.text.strip("$. ")):
        return 1.0
    return 0.0, "the final answer is outside the box" if boxes else "nothing is boxed"
"""
_PROGRAMS = {
    _EQUALS: _EQUALS_PROGRAM,
    rf"{_PUTS}{_BOX}|{_LEAD}(?:box(?:es)? {_ANSWER}|uses? {_BOX} for {_ANSWER})|{_ANSWER} {_IS} boxed": _BOXED_PROGRAM,
}


def final_answer_program(criterion: str) -> str | None:
    """The source, without its docstring, or None unless all of `criterion` is understood."""
    text = " ".join(re.sub(r"[`$\"]", "", criterion.lower().replace("’", "'")).split()).rstrip(".")
    if not re.search("answer|result", text):
        return None
    return next((source for pattern, source in _PROGRAMS.items() if re.fullmatch(pattern, text)), None)
