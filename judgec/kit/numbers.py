"""Numbers and quantities, compared by value rather than by spelling."""

from typing import NamedTuple

from judgec.kit.lazy import pattern
from judgec.kit.version import since

_DIGITS = r"\d{1,3}(?:,\d{3}(?!\d)){1,6}+(?:\.\d{1,18}+)?|\d{1,18}+(?!\d)(?:\.\d{1,18}+)?"
# Starting with the digit lets the search skip ahead; what precedes it is checked afterwards.
_NUMBER = rf"(?=\d)(?<![A-Za-z\d])(?<!\d\.)({_DIGITS})(?: ?((?:[Tt]hous|[Mm]illi|[Bb]illi|[Tt]rilli)(?:and|on))\b)?"
_LIST_NUMBER = r"(?m)^[ \t#*]*+\d{1,3}[.)](?=[\s*])"
_UNIT = r"[ -]?(%|°? ?[CF]\b|[A-Za-z]{1,12}(?:/[a-z]{1,3})?\b)"
_MULTIPLIERS = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_CURRENCIES = {"$": "usd", "€": "eur", "£": "gbp"}

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: float(value) for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
for _tens, _word in enumerate(_TENS.split(), start=2):
    NUMBER_WORDS[_word] = _tens * 10.0
    NUMBER_WORDS.update({f"{_word}-{unit}": _tens * 10.0 + n for n, unit in enumerate(_SMALL.split()[1:10], start=1)})

_UNITS = {
    name: (base, factor)
    for base, factor, names in (
        ("m", 1e-3, "mm millimeter millimetre"),
        ("m", 1e-2, "cm centimeter centimetre"),
        ("m", 1.0, "m meter metre"),
        ("m", 1e3, "km kilometer kilometre"),
        ("m", 0.0254, "inch inches"),
        ("m", 0.3048, "ft foot feet"),
        ("m", 1609.344, "mi mile"),
        ("kg", 1e-6, "mg milligram"),
        ("kg", 1e-3, "g gram"),
        ("kg", 1.0, "kg kilo kilogram"),
        ("kg", 1e3, "tonne"),
        ("kg", 0.45359237, "lb pound"),
        ("kg", 0.028349523125, "oz ounce"),
        ("s", 1e-3, "ms millisecond"),
        ("s", 1.0, "sec second"),
        ("s", 60.0, "min minute"),
        ("s", 3600.0, "h hr hour"),
        ("s", 86400.0, "day"),
        ("s", 604800.0, "week"),
        ("month", 1.0, "month"),
        ("month", 12.0, "yr year"),
        ("l", 1e-3, "ml milliliter millilitre"),
        ("l", 1.0, "l liter litre"),
        ("m/s", 1.0, "m/s"),
        ("m/s", 1 / 3.6, "km/h kph"),
        ("m/s", 0.44704, "mph"),
        ("%", 1.0, "% percent"),
        ("°c", 1.0, "c celsius"),
        ("°f", 1.0, "f fahrenheit"),
        ("usd", 1.0, "usd dollar"),
        ("eur", 1.0, "eur euro"),
        ("gbp", 1.0, "gbp"),
    )
    for name in names.split()
}


class Quantity(NamedTuple):
    """A `value` in a base `unit` (m, kg, s, month, l, m/s, %, °c, °f, usd, eur, gbp); the unit is "" if none."""

    value: float
    unit: str


def find_quantities(text: str, *, with_units: bool) -> list[Quantity]:
    """Numbers written in digits, in order, without the numbers of a numbered list."""
    if not pattern(r"\d").search(text):
        return []
    text = pattern(_LIST_NUMBER).sub("", text)
    found = []
    for match in pattern(_NUMBER).finditer(text):
        value = float(match[1].replace(",", "")) * (_MULTIPLIERS[match[2].lower()] if match[2] else 1)
        before = text[max(0, match.start() - 2) : match.start()]
        if before[-1:] in ("-", "−") and before[:-1] in ("", " ", "(", "="):
            value = -value
        unit, factor = _unit_at(text, match.end(), before[-1:]) if with_units else ("", 1.0)
        found.append(Quantity(value * factor, unit))
    return found


def _unit_at(text: str, position: int, symbol_before: str) -> tuple[str, float]:
    if symbol_before in _CURRENCIES:
        return _CURRENCIES[symbol_before], 1.0
    if since(2) and (after := pattern(r"\s?([$€£])(?! ?\d)").match(text, position)):
        return _CURRENCIES[after[1]], 1.0
    written = pattern(_UNIT).match(text, position)
    name = written[1].lower().lstrip("° ") if written else ""
    return _UNITS.get(name) or _UNITS.get(name.removesuffix("s")) or ("", 1.0)
