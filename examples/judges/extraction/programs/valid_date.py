"""The extracted date is a real calendar date written as YYYY-MM-DD."""

import re

from judgec.kit import Case, Verdict

FIELD = re.compile(r"""(?<![\w])([A-Za-z_][\w -]{0,40})["'*]*[ \t]*[:=|][ *]*\s*(?:"([^"\n]*)"|'([^'\n]*)'|([^\n,|}{\[]+))""")
KEY_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
ISO = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def is_real(value: str) -> bool:
    match = ISO.fullmatch(value)
    if not match:
        return False
    year, month, day = (int(part) for part in match.groups())
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return year >= 1 and 1 <= month <= 12 and 1 <= day <= DAYS[month - 1] + (month == 2 and leap)


def judge(case: Case) -> Verdict:
    dates = []
    for key, double, single, bare in FIELD.findall(case.response):
        words = [w.lower() for w in KEY_WORD.findall(key)]
        value = double or single or bare.strip(" *`.\r")
        if "date" in words and not ("due" in words and value in ("", "null")):
            dates.append(value)
    if not dates and not case.response.is_json:
        dates = re.findall(r"\b\d{4}-\d+-\d+[\w:+-]*", case.response)
    if not dates:
        return 0.0, "no date given"
    bad = [value for value in dates if not is_real(value)]
    if bad:
        return 0.0, f"not a real YYYY-MM-DD date: {bad[0][:60]!r}"
    return 1.0, f"valid date: {dates[0]!r}"
