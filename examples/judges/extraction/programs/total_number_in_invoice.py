"""The total is a JSON number, and the same amount is written in the invoice."""

import re

from judgec.kit import Case, Text, Verdict

KEYS = ("total", "grandtotal", "totalamount", "invoicetotal", "totaldue", "amountdue")
DATE = re.compile(r"\b\d{4}-\d{1,2}-\d{1,2}\b|\b\d{1,2}([/.])\d{1,2}\1\d{2,4}\b")
AMOUNT = re.compile(r"\d{1,3}(?:[ '\u00a0\u202f]\d{3})+[.,]\d{2}\b|\d+(?:[.,]\d+)*")


def readings(written: str) -> set:
    """The values of an amount, written as 1,234.50 or as 1.234,50."""
    digits = re.sub(r"[\s']", "", written)
    values = set()
    if re.fullmatch(r"(?:\d+|\d{1,3}(?:,\d{2,3})*,\d{3})(?:\.\d+)?", digits):
        values.add(float(digits.replace(",", "")))
    if re.fullmatch(r"\d+,\d{1,2}|[1-9]\d{0,2}(?:\.\d{3})+(?:,\d{1,2})?", digits):
        values.add(float(digits.replace(".", "").replace(",", ".")))
    return values


def judge(case: Case) -> Verdict:
    blocks = case.response.code_blocks
    data = case.response.json() if case.response.is_json or len(blocks) != 1 else Text(blocks[0].code).json()
    if not isinstance(data, dict):
        return 0.0, "the response is not a JSON object"
    objects = [data] + [value for value in data.values() if isinstance(value, dict)]
    totals = [v for o in objects for name in KEYS for k, v in o.items() if re.sub(r"[\W_]", "", k.lower()) == name]
    if not totals:
        return 0.0, "no total field"
    total = totals[0]
    if isinstance(total, bool) or not isinstance(total, (int, float)):
        return 0.0, f"the total is not a JSON number: {str(total)[:40]!r}"
    invoice = DATE.sub(" ", case.prompt)
    amounts = {value for written in AMOUNT.findall(invoice) for value in readings(written)}
    if total in amounts or (-total in amounts and re.search(r"[-−(][$£€]?\d|[Cc]redit", invoice)):
        return 1.0, f"the total {total} is in the invoice"
    return 0.0, f"the total {total} is not in the invoice"
