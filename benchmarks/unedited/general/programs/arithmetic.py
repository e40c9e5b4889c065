"""Every sum that the response writes out, in symbols or in words, holds, allowing for rounding."""

import re

from judgec.kit import Case, Verdict, equations

NUMBER = r"(\d+(?:,\d{3})*(?:\.\d+)?)"
SPELLED = tuple((re.compile(rf"(?<=[\d)%]) (?:{words}) (?=[$£€(-]?\d)"), sign) for words, sign in (
    ("times|multiplied by", " * "), ("divided by", " / "), ("plus", " + "), ("minus", " - "),
    ("equals|is equal to|is|makes|gives|comes to", " = "),
))
REMAINDER = re.compile(r"\bremainder\b|\bleft over\b|\bmod(?:ulo)?\b")
PERCENT = re.compile(
    rf"(?<![\d.,/-])(?<![-+*/] ){NUMBER} ?(?:%|percent) of [$£€]?{NUMBER} = [$£€]?{NUMBER}"
    r"(?![\d/%^a-z]|[.,]\d|\s*[-+*/×÷=x]\s*[$£€(]?\d|\s*(?:\\|(?:cents|pence|thousand|million|billion|percent|less|more)\b))"
)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    wrong = [equation.text for equation in equations(case.response) if not equation.holds]
    for sentence in case.response.plain.sentences:
        text = sentence.lowered
        if REMAINDER.search(text) or text.endswith("?"):
            continue
        for pattern, sign in SPELLED:
            text = pattern.sub(sign, text)
        if text != sentence.lowered:
            wrong += [equation.text for equation in equations(text) if not equation.holds]
        for match in PERCENT.finditer(text):
            rate, whole, stated = (float(part.replace(",", "")) for part in match.groups())
            if abs(rate * whole / 100 - stated) > 0.51 * 10 ** -len(match.group(3).partition(".")[2]) + 1e-9:
                wrong.append(match.group(0))
    return (0.0, f"wrong arithmetic: {wrong[:3]}") if wrong else (1.0, "no written sum is wrong")
