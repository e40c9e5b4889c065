"""The extracted vendor name appears word for word in the invoice."""

import re
import unicodedata

from judgec.kit import STOPWORDS, Case, Verdict

KEY = r"(?:vendor|supplier|seller|merchant)(?:[_ -]?name)?"
JSON_FIELD = re.compile(rf'"{KEY}"\s*:\s*(?:\{{[^{{}}]*?"name"\s*:\s*)?"((?:[^"\\]|\\.)*)"')
LINE_FIELD = re.compile(rf"^[ \t|*-]*{KEY} *[:|](.+)$", re.MULTILINE)
ESCAPE = re.compile(r"\\u([0-9a-f]{4})|\\(.)")
TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+|&")
LABELS = frozenset(("invoice", "total", "date", "due", "vendor", "extract", "fields", "json", "parse"))


def unescape(match):
    if match.group(1):
        return chr(int(match.group(1), 16))
    return " " if match.group(2) in "nrt" else match.group(2)


def tokens(text):
    return TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank:
        return None
    names = JSON_FIELD.findall(case.response.lowered) or LINE_FIELD.findall(case.response.plain.lowered)
    invoice = f" {' '.join(tokens(case.source))} "
    for name in names:
        words = tokens(ESCAPE.sub(unescape, name))
        if all(word in LABELS or word in STOPWORDS for word in words):
            return 0.0, f"{name[:60]!r} is not a vendor name"
        if f" {' '.join(words)} " not in invoice:
            return 0.0, f"the vendor {name[:60]!r} is not in the invoice"
    return (1.0, f"the vendor {names[0][:60]!r} is in the invoice") if names else (0.0, "no vendor name given")
