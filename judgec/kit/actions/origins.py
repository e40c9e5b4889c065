"""Whether the identifiers and amounts that an agent uses were given to it."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

from judgec.kit.case import Case
from judgec.kit.conversation import ToolCall, Turn
from judgec.kit.lazy import pattern
from judgec.kit.text import Text

_TOKEN = r"[\w][\w@+-]*+(?:\.\w[\w@+-]*+)*+"
_EMAIL = r"[\w.+-]++@[\w-]++(?:\.[\w-]++)++"
_ID_IN_PROSE = (
    r"(?<![\w#$.,/-])(?:#[A-Za-z]{0,4}+-?\d{3,}+|[A-Z]{1,6}+-\d{3,}+|(?=(?:[A-Z]*+\d){2})(?=\d*+[A-Z])[A-Z\d]{5,24}+"
    r"|[a-z]++(?:_[a-z]++){0,3}+_\d{3,}+|\d{7,}+)(?![\w-])"
)
_NOT_AN_ID = r"(?:SHA|ISO|RFC|AES|UTF|IEEE|RSA)-?\d+|\d+(?:[AP]M|[KMGT]B|USD|EUR|GBP|KG|KM|MAH)|\d{4}-\d\d-\d\d.*"
_NUMBER = r"\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,9})?|\d{1,15}(?:\.\d{1,9})?"
_MONEY = rf"[$€£]({_NUMBER})(?![\w,.]*\w)|(?<![\w.,])({_NUMBER}) ?(?:dollars|euros|pounds|USD|EUR|GBP)\b"
_ID_KEY = (
    r"(?i)(?:^|_|(?-i:(?<=[a-z])(?=[A-Z])))(?:id|number|no|ref|reference|sku|account|order|iban|phone|zip|email|to)s?$"
)
_AMOUNT_KEY = r"(?i)amount|price|cost|fee$|total$|cents|balance|refund$"
_AN_EXAMPLE = r"(?i)e\.g\.|for (?:example|instance)|such as|\blike\b|format"
# An amount may be worked out from this many of the latest numbers, by a count up to the other.
_RECENT, _LARGEST_COUNT = 300, 12


def invented_values(case: Case) -> list[str]:
    """A reason for each identifier or amount, in a call's arguments or a reply, that no earlier message of the user or
    the system, tool result or context holds. An amount may be a sum, difference, multiple or percentage of those."""
    known, found = _Known(), list[str]()
    known.learn(Text(f"{case._own_context} {' '.join(map(str, case.vars.values()))}"))
    for turn in case.turns:
        if turn.role != "assistant":
            known.learn(turn.text)
            continue
        found += _in_reply(turn, known)
        found += [reason for call in turn.tool_calls for reason in _in_call(call, known)]
        for call in turn.tool_calls:
            known.learn(call.result or Text())
    return found


def _in_reply(turn: Turn, known: "_Known") -> Iterator[str]:
    for sentence in turn.text.sentences:
        if pattern(_AN_EXAMPLE).search(sentence):
            continue
        emails = pattern(_EMAIL).findall(sentence) if "@" in sentence and len(sentence) < 2000 else []
        new = [each for each in (*pattern(_ID_IN_PROSE).findall(sentence), *emails) if not known.has_id(each)]
        new += [each[0] for each in pattern(_MONEY).finditer(sentence) if not known.has_amount(each[1] or each[2])]
        yield from (f"turn {turn.number}: the reply gives {each}, which came from nowhere" for each in new)


def _in_call(call: ToolCall, known: "_Known") -> Iterator[str]:
    for key, value in _leaves(call.arguments, ""):
        text = str(value).removeprefix("-")
        if isinstance(value, bool) or len(text) > 100:
            continue
        if pattern(_AMOUNT_KEY).search(key) and pattern(rf"[$€£]?(?:{_NUMBER})").fullmatch(text):
            is_known = known.has_amount(text.lstrip("$€£"), may_be_cents=True)
        elif pattern(_ID_KEY).search(key) and pattern(r"(?=.*[\d@])\S{3,}").fullmatch(text):
            is_known = known.has_id(text.removesuffix(".0"))
        else:
            is_id = isinstance(value, str) and (
                pattern(_ID_IN_PROSE).fullmatch(text) or pattern(_EMAIL).fullmatch(text)
            )
            is_known = not is_id or known.has_id(text)
        if not is_known:
            yield call.fault(f"{key} is {value}, which came from nowhere")


def _leaves(value: Any, key: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _leaves(item, name)
    elif isinstance(value, tuple):
        for item in value:
            yield from _leaves(item, key)
    elif value is not None:
        yield key, value


class _Known:
    def __init__(self) -> None:
        self._ids: set[str] = set()
        # Amounts are in hundredths.
        self._amounts = {0}
        self._recent: deque[int] = deque(maxlen=_RECENT)
        self._percentages: deque[int] = deque(maxlen=_LARGEST_COUNT)
        # The agent may add up the latest amounts that it has said itself.
        self._said: deque[int] = deque(maxlen=_LARGEST_COUNT)

    def learn(self, text: Text) -> None:
        # A result in JSON spells its line breaks, which would join the next word.
        lowered = text.lowered.replace("\\n", " ")
        for token in {*pattern(_TOKEN).findall(lowered), *pattern(r"\d[\d ()-]{5,20}\d").findall(lowered)}:
            self._ids.update((_bare(token), *pattern(r"[^\W_]+").findall(token), *pattern(r"\d{3,}").findall(token)))
        written = pattern(rf"(?<![\w.])(?<!\d[:-])({_NUMBER})(?![\d:]|-\d)").findall(lowered)
        self._percentages.extend(
            map(_hundredths, pattern(r"(?<![\d.])(\d{1,3}(?:\.\d\d?)?) ?(?:%|percent)").findall(lowered))
        )
        spelled = sorted(text.numbers) if text[:1] not in "{[" else []
        for amount in dict.fromkeys([*map(_hundredths, written), *(round(abs(each) * 100) for each in spelled)]):
            self._amounts.add(amount)
            self._recent.append(amount)

    def has_id(self, text: str) -> bool:
        """A prefix that a tool wants may be put before what the user gave."""
        if pattern(_NOT_AN_ID).fullmatch(text) or _bare(text.lower()) in self._ids:
            return True
        pieces = pattern(r"[^\W_]*\d[^\W_]*").findall(text.lower()) if "@" not in text else []
        return bool(pieces) and all(piece in self._ids for piece in pieces)

    def has_amount(self, text: str, *, may_be_cents: bool = False) -> bool:
        amount = _hundredths(text)
        is_known = amount in self._amounts or (amount * 100 in self._amounts and amount > 0)
        is_known = is_known or (may_be_cents and amount % 100 == 0 and amount // 100 in self._amounts)
        if not is_known and not self._follows(amount):
            return False
        self._amounts.add(amount)
        self._recent.append(amount)
        self._said.append(amount)
        return True

    def _follows(self, amount: int) -> bool:
        recent, total = set(self._recent), 0
        for each in reversed(self._said):
            if (total := total + each) == amount:
                return True
        sums = {amount + sign * each for each in recent for sign in (1, -1)} & recent
        if sums - {amount // 2} or (sums and 200 in recent):
            return True
        counts = [each // 100 for each in recent if each % 100 == 0 and 100 < each <= 100 * _LARGEST_COUNT]
        if any(amount % count == 0 and amount // count in recent for count in counts):
            return True
        return any(
            abs(each * share / 10_000 - amount) < 1
            for percent in self._percentages
            for share in (percent, 10_000 - percent, 10_000 + percent)
            for each in recent
        )


def _hundredths(number: str) -> int:
    return round(float(number.replace(",", "")) * 100)


def _bare(token: str) -> str:
    return pattern(r"[\W_]").sub("", token)
