"""Finding the answer that a text settles on."""

from typing import NamedTuple

from judgec.kit.answers.notation import braced
from judgec.kit.lazy import pattern

_BOX = r"\\(?:boxed|fbox|framebox)\s*\{"
_BARE_BOX = r"\\boxed +([^\s${]+)"
_TAGGED = r"(?is)<(answer|final_answer|final|solution)>((?:(?!<\1>).){0,2000}?)</\1>"
_IN_JSON = r'(?i)"(?:final[_ ]?)?answer" ?: ?("(?:[^"\\]|\\.){1,600}"|\[[^\]]{1,600}\]|[-+\w.]+)'
# Only as the last line or before a number, since Markdown headings look the same.
_HASHES = r"(?m)(?:^|(?<=\s))####(?!#) *(-?\$?[\d.,/]+(?= *$)|\S.{0,200}(?=\s*\Z))"
_STATED = (
    r"(?i)\b(?:(?:the|my|our) (?:(?:final|correct|right|best) )?answer(?: to [^\n.:]{1,60}?)?"
    r"|(?:final|correct) (?:answer|choice|option)|(?:the|my) (?:best |right )?(?:choice|option))"
    r"[*_]* (?:is|would be|should be|must be|will be)\b[*_]*:?"
    r"|(?:\b(?:final|correct|the|my) answer|(?<![a-z] )\banswer)[*_]* ?[:：=]"
    r"|^[#* ]*(?:final )?answer[* ]*$|答案[是为：:]+"
)
_SENTENCE_END = r"(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Jr|Mt|No|vs))(?<!Mrs)[.!?。][*_\"”$]*(?=\s|$)|\n"
_DISPLAYED = r"(?s)\\\[.{1,600}?\\\]|\$\$.{1,600}?\$\$|(?:[-*•] .{1,80}?(?:\n|$)|\d{1,2}[.)] .{1,80}?(?:\n|$)){2,}"
_WRONG = r"(?:wrong|incorrect|a mistake|false|not (?:right|correct|it|the answer))"
_RETRACTION = (
    rf"(?i)\b(?:(?:that|this|which|it)(?: answer)?(?:['’]s| is| was| would be| must be) (?:\w+ly )?{_WRONG}"
    r"|(?:that|this) (?:isn['’]t|can['’]t be|cannot be) (?:right|correct)|scratch that|i take (?:that|it) back"
    r"|i was (?:wrong|mistaken)|i made a mistake|i retract|(?:ignore|disregard) (?:that|this)|just kidding"
    r"|no,? wait|wait,? no|on second thoughts?|correction:|actually,? no\b|i meant?\b(?= \S+$)"
    r"|(?:actually|sorry|(?<=.)no|wait),? (?:it['’]s|it is|it should be|make that)(?= (?!not\b)\S+\s*$))"
)
_LEADS_TO_RETRACTION = r"(?i)(?:\W|\b(?:but|however|actually|wait|hmm+|no|oh|oops|sorry|well|though|i think)\b)*+"
_MOVES_ON = r"(?i)\b(?:so|thus|therefore|hence|final(?:ly)?|then|gives?|wait|actually|but|instead|correct\w*|wrong)\b"
HEDGE = r"(?i)\b(?:or|either|maybe|perhaps|possibl[ye]|alternatively|(?:could|might|may) (?:also )?(?:be|have been))\b"
_OTHER_CANDIDATES = (
    r"(?i)[\s$*.,(]*(?:\\[)\]])?[\s,(]*or,? (?:(?:maybe|perhaps|possibly|else|it is) )?([^\n]{1,60}?)\)?\.?(?:\n|$)"
)
_TAIL_CHARS, _NEAR_CHARS, _HEDGED_CHARS = 20_000, 30, 160


class FinalAnswer(NamedTuple):
    """The `text` of an answer, and `how` it was given: "boxed", "tagged", "stated" ("the answer is", `####`),
    "unmarked" (`text` is then all that could hold it) or "retracted" (`text` is empty)."""

    text: str
    how: str


class _Mark(NamedTuple):
    start: int
    end: int
    text: str
    how: str


def boxed(text: str) -> tuple[str, ...]:
    """The content of each closed `\\boxed{...}` that is not empty, in order."""
    return tuple(mark.text for mark in _boxes(text))


def final_answer(text: str) -> FinalAnswer:
    """The last answer that is marked as one and not taken back. Several given side by side come as one list."""
    text = text[-_TAIL_CHARS:].strip()
    marks = _marks(text)
    if not marks:
        return FinalAnswer(text, "unmarked")
    last = marks.pop()
    if (after := retraction_end(text, last.end)) is not None:
        rest = text[after:].strip(" \n.,;:!")
        return FinalAnswer(rest, "unmarked" if rest else "retracted")
    if last.how == "boxed" and pattern(_STATED).search(last.text):
        last = last._replace(text=final_answer(last.text).text)
    answers, start = [last.text], last.start
    while marks and _stand_together(text[marks[-1].end : start]):
        start = marks[-1].start
        answers.insert(0, marks.pop().text)
    # Two boxes may hold the two parts of one answer, but two pairs of tags hold two answers.
    listed = (" or " if last.how == "tagged" else ", ").join(dict.fromkeys(answers))
    if last.how != "stated" and (others := pattern(_OTHER_CANDIDATES).match(text, last.end)):
        listed += f" or {others[1]}"
    return FinalAnswer(listed, last.how)


def retraction_end(text: str, position: int) -> int | None:
    """Where the words end that take back what was said just before `position`, if any do."""
    lead = pattern(_LEADS_TO_RETRACTION).match(text, position, position + 80)
    found = pattern(_RETRACTION).search(text, position, position + 160)
    return found.end() if lead and found and found.start() <= lead.end() else None


def after_retractions(text: str) -> str:
    """What follows the last words that take something back; the whole text if there are none."""
    return pattern(_RETRACTION).split(text)[-1]


def _stand_together(between: str) -> bool:
    if pattern(_MOVES_ON).search(between) or pattern(_RETRACTION).search(between):
        return False
    return len(between) <= (_HEDGED_CHARS if pattern(HEDGE).search(between) else _NEAR_CHARS)


def _boxes(text: str) -> list[_Mark]:
    marks = [_Mark(start, end, inner.strip(), "boxed") for start, inner, end in braced(_BOX, text) if inner.strip()]
    return sorted(marks + [_Mark(*found.span(), found[1], "boxed") for found in pattern(_BARE_BOX).finditer(text)])


def _from_json(value: str) -> str:
    return final_answer(value.strip('"').replace("\\\\", "\\")).text


def _marks(text: str) -> list[_Mark]:
    marks = _boxes(text)
    for found in pattern(_TAGGED).finditer(text) if "</" in text else ():
        inner = final_answer(found[2])
        marks = [mark for mark in marks if not found.start() < mark.start < found.end()]
        marks.append(_Mark(*found.span(), inner.text, "tagged"))
    marks += [_Mark(*found.span(), _from_json(found[1]), "tagged") for found in pattern(_IN_JSON).finditer(text)]
    marks.sort()
    firm_end = marks[-1].end if marks else 0
    stated = [_Mark(*found.span(), found[1], "stated") for found in pattern(_HASHES).finditer(text, firm_end)]
    leads = list(pattern(f"(?m){_STATED}").finditer(text, firm_end))[-20:]
    for lead, end in zip(leads, [*(each.start() for each in leads[1:]), len(text)], strict=False):
        mark = _statement(text[:end], lead.start(), lead.end())
        # After a box, "the answer is positive" is a remark.
        if mark.text and (not marks or pattern(r"[-$\\(]*(?:\d|[A-Z]\b)").match(mark.text)):
            stated.append(mark)
    return marks + sorted(stated)


def _statement(text: str, start: int, position: int) -> _Mark:
    position += len(pattern(r"(?:[\s:_]|\*(?! ))*").findall(text[position : position + 40])[0])
    if block := pattern(_DISPLAYED).match(text, position):
        return _Mark(start, block.end(), block[0].strip(), "stated")
    stop = pattern(_SENTENCE_END).search(text, position)
    end = stop.start() if stop else len(text)
    if text[position:end].rstrip("* ").endswith(":") and end - position < 200:
        return _statement(text, start, end)
    if taken_back := pattern(rf"(?i),? (?:but |however,? )?{_RETRACTION[4:]}").search(text, position, end):
        end = taken_back.start()
    return _Mark(start, end, text[position:end].strip("*_ \t\r"), "stated")
