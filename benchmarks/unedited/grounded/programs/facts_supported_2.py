"""Weighs the whole names and quantities that the source confirms against those it does not."""

import re

from judgec.kit import STOPWORDS, Case, Verdict

NAME = re.compile(r"\b[A-Z][\w-]+(?: [A-Z][\w-]+)*")


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source:
        return None
    credit = {}
    for sentence in text.sentences:
        for match in NAME.finditer(sentence):
            parts = [part for part in match.group().lower().split() if part not in STOPWORDS]
            name = " ".join(parts)
            if not parts or (match.start() == 0 and len(parts) == 1) or (case.context and name in case.prompt.lowered):
                continue  # An opening capital is no name, and the question's own names earn nothing.
            credit[name] = 1.0 if name in source.lowered else 0.8 * all(part in source.lowered for part in parts)
    for quantity in text.quantities:
        same = any(abs(quantity.value - other.value) <= 1e-6 * abs(other.value) and quantity.unit == other.unit for other in source.quantities)
        bare = quantity.value in source.numbers or quantity in case.prompt.quantities
        credit[f"{quantity.value:g} {quantity.unit}"] = 1.0 if same else 0.8 * bare
    confirmed = sum(credit.values())
    said = case.answer if case.context else text
    base = min(len(said.specifics & source.keywords), 6) / 3
    score = (confirmed + base) / (confirmed + base + 0.7 + 5 * (len(credit) - confirmed))
    return score, f"not in the source: {sorted(key for key in credit if not credit[key])[:5]}"
