"""The extracted date is a real calendar date written as YYYY-MM-DD."""

import re

from judgec.kit import Case, Verdict

JSON_FIELD = re.compile(r'"([^"\n]{1,40})"\s*:\s*("[^"\n]*"|[^,}\s]+)')
LINE_FIELD = re.compile(r"^[ \t|*-]*([A-Za-z_ ]{1,40})[:|](.+)$", re.MULTILINE)
KEY_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
ISO = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
MAIN = frozenset(("date", "invoice date", "issue date", "date issued", "date of issue"))
DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def is_real(value):
    match = ISO.fullmatch(value)
    if not match:
        return False
    year, month, day = (int(part) for part in match.groups())
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return year >= 1 and 1 <= month <= 12 and 1 <= day <= DAYS[month - 1] + (month == 2 and leap)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    found = JSON_FIELD.findall(case.response) or LINE_FIELD.findall(case.response.plain)
    fields = [(" ".join(KEY_WORD.findall(key)).lower(), value.strip(" \t\r|").strip('"')) for key, value in found]
    dates = [v for k, v in fields if k in MAIN] or [v for k, v in fields if "date" in k.split()]
    if not dates:
        return 0.0, "no date field"
    wrong = [value for value in dates if not is_real(value)]
    if wrong:
        return 0.0, f"{wrong[0][:40]!r} is not a real date in the form YYYY-MM-DD"
    return 1.0, f"{dates[0]!r} is a real date in the form YYYY-MM-DD"
