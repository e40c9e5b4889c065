"""Every sum that the response writes out, in symbols or in words, holds."""

import re

from judgec.kit import Case, Verdict, equations

NUMBER = r"(\d[\d,]{0,20}(?:\.\d{1,12})?)"
PERCENT = re.compile(r"(?<![\d.,/])" + NUMBER + r" ?(?:%|percent) of " + NUMBER + r" ?= ?" + NUMBER + r"(?![.,]?\d| ?[-+*/×÷%]| x | (?:thousand|million|billion|cents))")
WORDS = ((" plus ", " + "), (" minus ", " - "), (" times ", " * "), (" multiplied by ", " * "), (" divided by ", " / "))
EQUALS = re.compile(r"(?<=\d) (?:is equal to|equals|is|makes|gives|comes to) (?=-?\d)")
CURRENCY = re.compile(r"[$£€](?=\d)")
CONTINUED = tuple("+-*/×÷")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    text = CURRENCY.sub("", case.response.plain.lowered)
    for word, symbol in WORDS:
        text = text.replace(word, symbol)
    text = EQUALS.sub(" = ", text)
    sums = {e.text: e.holds for e in (*equations(case.response), *equations(PERCENT.sub(";", text)))}
    for match in PERCENT.finditer(text):
        if text[:match.start()].rstrip(" ").endswith(CONTINUED):
            continue
        rate, whole, result = (float(part.replace(",", "")) for part in match.groups())
        tolerance = 0.5 * 10 ** -len(match.group(3).partition(".")[2]) + 1e-9
        sums[match.group()] = abs(rate * whole / 100 - result) <= tolerance
    wrong = [written for written, holds in sums.items() if not holds]
    if wrong:
        return 0.0, f"wrong arithmetic: {wrong[:3]}"
    return 1.0, f"all sums hold: {list(sums)[:3]}" if sums else "no arithmetic is written out"
