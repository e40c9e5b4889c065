"""Dates and times of day, however they are written."""

from typing import NamedTuple

from judgec.kit.lazy import pattern

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = (
    r"(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"(\d{1,2})(?:st|nd|rd|th)?\b"
# A footnote's number may be stuck to the year.
_YEAR = r"(\d{4}|\d{3}\b)"
_DATE = (
    rf"(?i)(?:\b|(?-i:(?<=[a-z])(?=[A-Z])))(?:(\d{{4}})[-/](\d\d?)[-/](\d\d?)\b|(\d\d?)[/.-](\d\d?)[/.-](\d{{4}})\b"
    rf"|{_DAY} (?:of )?{_MONTH}(?: ?,? ?{_YEAR})?|{_MONTH} (?:the )?{_DAY}(?: ?,? ?{_YEAR})?|{_MONTH},? (?:of )?{_YEAR}"
    r"|(?<![$¤.,])(1\d{3}|20\d\d)\b(?![.,]\d))"
)
_TIME = r"(?i)\b(\d\d?)(?::(\d\d)(?::00)?(?: ?([ap])\.?m\b)?| ?([ap])\.?m\b)"


class Date(NamedTuple):
    """A part that was not given is 0."""

    year: int
    month: int
    day: int


def find_dates(text: str) -> list[tuple[int, int, Date]]:
    """The start, end and value of each date or year. 03/04/2020 is read month first, unless it cannot be."""
    dates = []
    for found in pattern(_DATE).finditer(text):
        parts = found.groups()
        if parts[3]:
            month, day = sorted(parts[3:5], key=lambda part: int(part) > 12)
            year = parts[5]
        else:
            year = parts[0] or parts[8] or parts[11] or parts[13] or parts[14]
            month, day = parts[1] or parts[7] or parts[9] or parts[12], parts[2] or parts[6] or parts[10]
        number = _MONTHS.index(month[:3].lower()) + 1 if month and month.isalpha() else int(month or 0)
        dates.append((*found.span(), Date(int(year or 0), number, int(day or 0))))
    return dates


def read_date(text: str) -> Date | None:
    """The date, if the text is nothing else."""
    text = pattern(r"(?i)^(?:(?:on|in|since|by|the|\w+day,?) )+").sub("", text.strip(" ."))
    dates = find_dates(text)
    return dates[0][2] if dates and dates[0][:2] == (0, len(text)) else None


def without_dates(text: str) -> str:
    return pattern(_DATE).sub("then", text)


def find_times(text: str) -> list[tuple[int, int, bool]]:
    """The hour of 24 and minute of each time of day, and whether its half of the day is known."""
    times = []
    for found in pattern(_TIME).finditer(text):
        hour, half = int(found[1]), (found[3] or found[4] or "").lower()
        times.append((hour % 12 + 12 * (half == "p") if half else hour, int(found[2] or 0), bool(half) or hour > 12))
    return times


def is_time(text: str) -> bool:
    return bool(pattern(_TIME).fullmatch(text.rstrip(".")))
