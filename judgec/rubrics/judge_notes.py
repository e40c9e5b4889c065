"""Lines that speak to the judge and not of the response, as a rubric copied from a prompt has."""

import re

_FLAGS = re.IGNORECASE
_JUDGE = r"(?:llm )?(?:judge|grader|evaluator|rater|reviewer|annotator|marker|scorer)s?"
_TITLE = re.compile(
    rf".*\b(?:{_JUDGE}[ -]only|(?:for|to) (?:the )?{_JUDGE})\b.*|{_JUDGE}(?:'s|')?(?: (?:instructions?|notes?|output"
    r"|guidance|response|reply|answer|task|prompt|reminders?)\b.*)|.*\((?:the )?(?:judge|grader|evaluator)\)"
    r"|your (?:verdict|judge?ment|evaluation|assessment|rating|score|grade)\b.*|verdict(?: format)?"
    r"|(?:grading|judging|scoring|evaluation) (?:notes?|instructions|output|format|procedure|process|tips)",
    _FLAGS,
)
_OUTPUT_TITLE = re.compile(
    r"(?:(?:your|required|expected|final) )?(?:output|(?:output|response|answer|return) (?:format|schema|instructions))"
    r"|format|how to (?:respond|answer|reply)|instructions",
    _FLAGS,
)
_PERSONA = re.compile(
    rf"\b(?:you are|you're|act as) (?:\S+ ){{0,4}}{_JUDGE}\b|\byou (?:are|will be|will) (?:grad|judg|evaluat|scor|rat)"
    r"|\byour (?:task|job) is to (?:grade|judge|evaluate|score|rate|assess)",
    _FLAGS,
)
_TO_THE_JUDGE = re.compile(
    r"\byour (?:final |overall )?(?:verdict|judge?ment|evaluation|assessment|rating|score|grade|grading)s?\b"
    r"|\b(?:before|when|while|after) (?:you )?(?:scoring|grading|judging|rating|score|grade|judge|giving a score)\b"
    r"(?!.*\b(?:check|ensure|penali[sz]e|must|should)\b)|^be (?:as objective as|a (?:strict|fair|harsh) \w+r\b)"
    r"|^(?:do not|don't) (?:penali[sz]e|reward|favou?r)\b",
    _FLAGS,
)
_ORDERS_OUTPUT = re.compile(
    r"(?:\w+, )?(?:please |only )?(?:return|output|respond|reply|answer|give|provide)\b", _FLAGS
)
_NAMES_A_MARK = re.compile(
    r"(?i:\b(?:verdict|score|rating|grade)\b|\bpass\W+(?:or\W+)?fail\b)|\[\[[\w ]+\]\]|\b[01] ?(?:-|to) ?(?:5|10)\b"
)
_OF_FORM = re.compile(r"\b(?:json|xml|yaml|format|output|return|respond|reply with|print)\b|[{}]|\[\[", _FLAGS)


def has_a_persona(rubric: str) -> bool:
    """Whether the rubric opens like a prompt: "You are an impartial judge"."""
    return _PERSONA.search(rubric) is not None


def is_a_title_for_the_judge(title: str, content: str) -> bool:
    return bool(_TITLE.fullmatch(title) or (is_about_output(title) and _NAMES_A_MARK.search(content)))


def is_about_output(title: str) -> bool:
    """Such a section may be about the response's form or the judge's."""
    return _OUTPUT_TITLE.fullmatch(title) is not None


def speaks_to_the_judge(sentence: str) -> bool:
    return _TO_THE_JUDGE.search(re.sub(r'"[^"]*"', "", sentence)) is not None


def orders_output(sentence: str) -> bool:
    return _ORDERS_OUTPUT.match(sentence) is not None


def orders_a_mark(sentence: str) -> bool:
    """Such as "Respond with only PASS or FAIL", which a response might be asked to do too."""
    return orders_output(sentence) and _NAMES_A_MARK.search(sentence) is not None


def is_about_form(note: str) -> bool:
    """Such a note would clash with the form of reply that a teacher is asked for."""
    return _OF_FORM.search(note) is not None
