"""From a response and its golds to a verdict: each gold's type decides how it is compared."""

from collections.abc import Sequence

from judgec.kit.answers import choices
from judgec.kit.answers.dates import find_times, is_time, read_date
from judgec.kit.answers.finding import FinalAnswer, final_answer
from judgec.kit.answers.maths import Finding, check_value, last_value
from judgec.kit.answers.mentions import is_bare_list
from judgec.kit.answers.notation import in_digits, plain
from judgec.kit.answers.values import Value, read_value
from judgec.kit.answers.wording import Reply, best
from judgec.kit.lazy import pattern
from judgec.kit.text import Text
from judgec.kit.verdicts import Verdict, cannot_tell

_LONGEST_PHRASE_WORDS, _LONGEST_GOLD_WORDS, _MOST_GOLDS = 6, 25, 200
_LONGEST_REWORDED = 9
_SHORTEST_ECHO, _LONGEST_OPTION_REPLY, _NOT_PLAINLY = 30, 1000, 0.8
# These would read as mathematics: "R2-D2", "1914-18", "3 Idiots", "007".
_NAME_WITH_DIGITS = (
    r"[A-Z][\w/ -]*[\w]|\d+ ?- ?\d+(?: [a-zA-Z]+)*"
    r"|\d+(?:st|nd|rd|th)?(?: \w+)* [A-Z][a-z].*|\d+(?:s|th .*|st .*|nd .*|rd .*)"
)
_RANGE_OR_HEIGHT = r"\d%? to \d|\d ?(?:ft|feet|foot) \d"


def check_answer(response: str, golds: Sequence[str], prompt: str = "") -> Verdict:
    """Whether the response's final answer is any of `golds` (`case.references`), compared by type: numbers and units,
    algebra, tuples, sets, intervals, dates, choices, names. A gold may be a worked solution. Plainly right is 1 and
    plainly wrong 0, as is a retracted answer or a list of candidates; the nearer to 0.5, the less sure."""
    golds = [gold for gold in ([golds] if isinstance(golds, str) else golds) if gold.strip()]
    if not golds:
        return cannot_tell("the row has no reference")
    if len(golds) > _MOST_GOLDS:
        return cannot_tell(f"the row has {len(golds)} golds, and the limit is {_MOST_GOLDS}")
    answer = final_answer(response.replace(prompt.strip(), "") if len(prompt) > _SHORTEST_ECHO else response)
    if not answer.text:
        return 0.0, "the answer is taken back" if answer.how == "retracted" else "no answer"
    question = prompt if isinstance(prompt, Text) else Text(prompt)
    finals = [final_answer(gold) for gold in golds]
    wanted = [plain(final.text).removesuffix(".") or final.text for final in finals]
    reply = Reply(answer, wanted, question)
    if is_bare_list(reply.text, wanted, question):
        return 0.0, f"gives {_brief(reply.text)}, which is a list of candidates"
    findings = []
    for final, gold in zip(finals, wanted, strict=True):
        try:
            score, said = _check(answer, reply, gold, question, is_marked=final.how != "unmarked")
        except OverflowError:
            score, said = None, "a number too large to work out"
        findings.append((score, f"gives {_brief(said)}; the reference is {_brief(gold)}"))
        if score == 1:
            break
    score, reason = best(findings)
    return cannot_tell(f"cannot compare: the response {reason}") if score is None else (score, reason)


def same_answer(given: str, gold: str) -> bool | None:
    """Whether two bare answers are the same, as "0.5" and "\\frac{1}{2}" are. None if that cannot be told."""
    score = check_answer(given, [gold])[0]  # type: ignore[index]
    return None if score is None else score >= 0.5


def is_short_answer(gold: str) -> bool:
    """Whether a reference is a name, phrase or value, or marks one as its answer, rather than being prose."""
    final = final_answer(gold)
    is_sentence = gold.rstrip('"”“» \n').endswith(tuple(".!?。…")) and _word_count(gold) > 3
    if final.how != "unmarked" or (choices.pole_of(gold) and _word_count(gold) <= _LONGEST_PHRASE_WORDS):
        return True
    return not (is_sentence or _word_count(gold) > _LONGEST_PHRASE_WORDS)


def _word_count(gold: str) -> int:
    """Of prose: commands and the items of a list do not count, and two ideographs count as one."""
    words = len(pattern(r"[\u3040-\u9fff]{2}|(?<![\\\w])[^\W\d]{2,}").findall(gold[:2000]))
    return words if words > 3 * gold.count(",") else 0


def _brief(text: str) -> str:
    text = " ".join(text.replace("¤", "$").split())
    return f'"{text}"' if len(text) <= 90 else f'"{text[:45]} … {text[-40:]}"'


def _check(answer: FinalAnswer, reply: Reply, gold: str, prompt: Text, *, is_marked: bool) -> Finding:
    if reply.text.removesuffix(".").split() == gold.split():
        return 1.0, reply.text
    if gold.startswith('{"') and (wanted := Text(gold).json()) is not None:
        given = Text(reply.text[reply.text.find("{") : reply.text.rfind("}") + 1]).json()
        return (None if given is None else float(given == wanted)), reply.text
    if letters := choices.read_letters(gold, prompt):
        return _check_choice(answer, reply, letters, gold, prompt)
    letter = pattern(r"\(?([A-J])[).]?").fullmatch(reply.text)
    if letter and (option := choices.options_in(prompt).get(letter[1])):
        chosen = FinalAnswer(option, answer.how)
        return _check(chosen, Reply(chosen, [gold], Text()), gold, Text(), is_marked=is_marked)
    if pole := choices.pole_of(gold):
        sides = choices.chosen_poles(answer, pole[0])
        return (float(sides == {pole[1]}) if sides or answer.how == "boxed" else None), reply.text
    if is_time(gold) and (times := find_times(reply.text)):
        (hour, minute, is_known), offered = find_times(gold)[0], set(times[-1:] if "=" in reply.text else times)
        agree = [(each[0] - hour) % (24 if each[2] and is_known else 12) == 0 and each[1] == minute for each in offered]
        return float(all(agree)) if all(agree) or not agree[-1] or " or " in reply.text else _NOT_PLAINLY, reply.text
    if value := _value_of(gold, answer, prompt):
        return check_value(answer, value, prompt)
    is_worked = not is_marked and len(Text(gold).sentences) > 1 and "=" in gold
    if (is_worked or _word_count(gold) > _LONGEST_GOLD_WORDS) and not is_marked:
        if not (value := last_value(gold)):
            return None, reply.text
        score, said = check_value(answer, value, prompt)
        return score and min(score, _NOT_PLAINLY), said
    if pattern(r"[\\^=]").search(gold):
        # Mathematics that could not be read: its words say nothing.
        is_same = pattern(r"[\s{}]").sub("", reply.text).rstrip(".") == pattern(r"[\s{}]").sub("", gold)
        return (1.0 if is_same else None), reply.text
    score, said = reply.check(gold)
    # A sentence can be put in too many other ways.
    return (None if score != 1 and _word_count(gold) > _LONGEST_REWORDED else score), said


def _value_of(gold: str, answer: FinalAnswer, prompt: Text) -> Value | None:
    if date := read_date(gold):
        is_asked = pattern(r"(?i)\b(?:when|year|date)\b").search(prompt) and len(prompt) < 200
        if date.month or not gold.isdigit() or (is_asked and answer.how == "unmarked" and "=" not in answer.text):
            return None
    if pattern(_RANGE_OR_HEIGHT).search(gold):
        return None
    text = in_digits(gold) if gold.islower() or " " not in gold else gold
    if not pattern(r"[\d\\^+=<>≤≥]|^-?[a-z](?:[-*/][a-z])?$").search(text) or pattern(_NAME_WITH_DIGITS).fullmatch(
        text
    ):
        return None
    return None if pattern(r"^[A-Za-z]{2,} (?<!about )(?<!around )\d|\+\+").search(text) else read_value(text)


def _check_choice(answer: FinalAnswer, reply: Reply, letters: frozenset[str], gold: str, prompt: Text) -> Finding:
    chosen, is_plain = choices.chosen_letters(answer)
    if chosen:
        said = (" or " if "?" in chosen else ", ").join(sorted(chosen - {"?"}))
        return float(chosen == letters) * (1.0 if is_plain else _NOT_PLAINLY), said
    # With no letter, the reply may give an option's own text.
    options = choices.options_in(prompt) or {min(letters): pattern(r"^\W?\w\W+").sub("", gold)}
    named = {
        letter
        for letter, text in options.items()
        if len(reply.text) < _LONGEST_OPTION_REPLY
        and not choices.read_letters(text, "")
        and _check(answer, reply, in_digits(text), Text(), is_marked=True)[0] == 1
    }
    if len(named) == 1:
        return float(named == letters), reply.text
    return (0.0 if answer.how == "boxed" and len(options) > 1 else None), reply.text
