"""Weighs the whole names and quantities that the source confirms against those it does not."""

import re

from judgec.kit import STOPWORDS, Case, Verdict

NAME = re.compile(r"\b[A-Z][\w-]+(?: [A-Z][\w-]+)*")


def judge(case: Case) -> Verdict:
    text, source = case.response.plain, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source:
        return None
    credit = {}
    for sentence in text.sentences:
        for match in NAME.finditer(sentence):
            parts = [part for part in match.group().lower().split() if part not in STOPWORDS]
            if not parts or (match.start() == 0 and len(parts) == 1 and parts[0] not in source.lowered):
                continue  # An opening capital alone does not make a name.
            name = " ".join(parts)
            credit[name] = 1.0 if name in source.lowered else 0.8 * all(part in source.lowered for part in parts)
    for value, unit in ((quantity.value, quantity.unit) for quantity in text.quantities):
        same = any(abs(value - other.value) <= 1e-6 * abs(value) and unit == other.unit for other in source.quantities)
        credit[f"{value:g} {unit}"] = 1.0 if same else 0.8 * (value in source.numbers)
    confirmed = sum(credit.values())
    base = min(len(text.specifics & source.keywords), 6) / 3
    score = (confirmed + base) / (confirmed + base + 0.7 + 5 * (len(credit) - confirmed))
    return score, f"not in the source: {sorted(key for key in credit if not credit[key])[:5]}"
