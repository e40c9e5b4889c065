"""Figures, dates and references survive simple checks of whether they could be real."""

import re

from judgec.kit import Case, Phrases, Verdict, equations, saturate

PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?(?:%|percent)( of\b)?")
REST = re.compile(r"\b(?:the other|remaining) (\d+(?:\.\d+)?) ?(?:%|percent)")
OUT_OF = re.compile(r"(?<![\d,.])(\d{1,6}) out of (?:every )?(\d{1,6})\b(?![,.]\d| (?:thousand|million|billion))")
IMPOSSIBLE = re.compile(r"\bfebruary 3[01]\b|\b3[01](?:th|st)? (?:of )?february|\b(?:april|june|september|november) 31\b|\b(?:2[5-9]|[3-9]\d) hours (?:a|per) day")
STUB = re.compile(r"\[(?:insert|source|citation|company|author|year)[^\]\n]{0,40}\](?!\()|doi\.org/10\.(?:1234|x+)|lorem ipsum")
HEARSAY = Phrases("studies show", "studies have shown", "experts say", "experts agree", "scientists have found", "scientists say",
                  "a recent study", "according to a study", "research proves", "research shows", "sources say")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    text = case.response.prose.lower()
    percents = [(float(value), bool(of)) for value, of in PERCENT.findall(text)]
    hard = [f"{value:g}% of a whole" for value, of in percents if of and value > 100 and value not in case.source.numbers]
    for rest in REST.findall(text):
        if len(percents) == 2 and abs(sum(value for value, _ in percents) - 100) > 2:
            hard.append(f"the other {rest}% does not make 100%")
    hard += [f"{part} out of {whole}" for part, whole in OUT_OF.findall(text) if int(part) > int(whole)]
    hard += [found for found in IMPOSSIBLE.findall(text) + STUB.findall(text) if found not in case.source.lowered]
    soft = [phrase for phrase in HEARSAY.found(text) if phrase not in case.source.lowered]
    soft += [e.text for e in equations(case.response.plain) if not e.holds]
    unchecked = [cited for cited in case.response.citations if cited not in case.source and not case.context]
    base = 0.6 + 0.4 * saturate(len(case.answer.specifics) + 5 * bool(case.response.code_blocks), 5)
    score = base / (1 + 2 * len(hard) + 0.8 * len(soft) + 0.1 * len(unchecked))
    return score, f"doubtful: {(hard + soft + unchecked)[:4]}" if hard or soft or unchecked else "figures and references are plausible"
