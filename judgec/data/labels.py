"""Which side a label prefers. Words speak for themselves; numbers never do."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from judgec.data.values import plain_value, simple_name, typed
from judgec.spec.errors import JudgecError
from judgec.spec.rows import Winner

_SIDES: dict[Winner, str] = {
    "a": "a first left a>b a>>b b<a modela responsea answera outputa optiona aisbetter abetter awins "
    "model1 response1 answer1 output1",
    "b": "b second right b>a b>>a a<b modelb responseb answerb outputb optionb bisbetter bbetter bwins "
    "model2 response2 answer2 output2",
    "tie": "tie tied draw equal same both neither a=b tiebothbad bothbad bothgood",
}
_WORDS = {word: side for side, words in _SIDES.items() for word in words.split()}


class UnknownLabel(ValueError):
    """A label whose meaning nobody has stated."""


def label_key(value: Any) -> str:
    """One spelling for 1, 1.0 and " 1 ", and for "A" and "a"."""
    if isinstance(value, str):
        value = typed(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).casefold()


def parse_meanings(meanings: Mapping[Any, str]) -> dict[str, Winner]:
    parsed: dict[str, Winner] = {}
    for value, meaning in meanings.items():
        side = str(meaning).strip().lower()
        if side not in _SIDES:
            raise JudgecError(f"The label {value} cannot mean {meaning!r}.", "Write it as in --labels 1=a,2=b,0=tie.")
        parsed[label_key(value)] = _WORDS[side]
    return parsed


def read_label(value: Any, meanings: Mapping[str, Winner], *, numbered_from_zero: bool = False) -> Winner | None:
    """The side that `value` names. Of several votes, the one with most; a deadlock is a tie."""
    value = plain_value(typed(value) if isinstance(value, str) else value)
    if value is None:
        return None
    if isinstance(value, list):
        sides = (read_label(vote, meanings, numbered_from_zero=numbered_from_zero) for vote in value[:1000])
        votes = Counter(side for side in sides if side).most_common(2)
        return None if not votes else "tie" if len(votes) > 1 and votes[0][1] == votes[1][1] else votes[0][0]
    key = label_key(value)
    if key in meanings:
        return meanings[key]
    for word in (key.replace(" ", ""), simple_name(key)):
        # Beside response_0, "response_1" is the second.
        if word in _WORDS and not (numbered_from_zero and word[-1].isdigit()):
            return _WORDS[word]
    raise UnknownLabel(value)
