"""The total is a JSON number, and that amount appears in the invoice."""

import re

from judgec.kit import Case, Verdict

FIELD = re.compile(r'"([^"\n]{1,40})"\s*:\s*("[^"\n]*"|[^\s,}]+(?:,\d[\d.]*)*)')
NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
DATE = re.compile(r"\b\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b"
                  rf"|\b(?:{MONTH} \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? {MONTH}),? \d{{4}}\b")
AMOUNT = re.compile(r"\d{1,3}(?:[ '\u00a0\u202f]\d{3})+(?:[.,]\d\d)?(?!\d)|\d+(?:[.,]\d+)*")
DECIMAL_COMMA = re.compile(r"[\d.]+,\d\d?|[1-9]\d{0,2}(?:\.\d{3}){2,}")
ALIASES = frozenset(("totalamount", "grandtotal", "totaldue", "invoicetotal", "amountdue", "amount"))


def amounts(text):
    for_parsing = [re.sub(r"[^\d.,]", "", token) for token in AMOUNT.findall(DATE.sub(";", text))]
    cleaned = [t.replace(".", "").replace(",", ".") if DECIMAL_COMMA.fullmatch(t) else t.replace(",", "") for t in for_parsing]
    # In "2 150.00" the space may separate two columns rather than thousands.
    cleaned += re.findall(r"(?<=\d )\d{3}\.\d\d\b", text)
    return [float(token) for token in cleaned if token.count(".") <= 1]


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank:
        return None
    fields = [(re.sub(r"[^a-z]", "", key.lower()), value) for key, value in FIELD.findall(case.response)]
    totals = [v for k, v in fields if k == "total"] or [v for k, v in fields if k in ALIASES]
    known = amounts(case.source)
    for total in totals:
        if not NUMBER.fullmatch(total):
            return 0.0, f"the total {total[:40]} is not a JSON number"
        if not any(abs(abs(float(total)) - amount) < 1e-6 for amount in known):
            return 0.0, f"the amount {total[:40]} is not in the invoice"
    return (1.0, f"the total {totals[0]} is a number in the invoice") if totals else (0.0, "no JSON total field")
