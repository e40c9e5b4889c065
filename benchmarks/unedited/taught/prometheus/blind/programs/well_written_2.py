"""Most of the words stand in well-formed sentences: capitalised, closed, and neither rambling nor broken."""

import re
from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, not_applicable, ramp, why_not_english

GRAMMAR = re.compile(r"\b(?:(?:you|we|they) (?:is|was|has|does|needs|wants)|(?:he|she|it) (?:don't|are)|i (?:is|are|has)|(?:more|most) (?:better|best|longer|faster|easier|worse)|(?:could|should|would) of|a (?!one|once)[aeio][a-z]{3,}|(?:was|is|are) (?:already )?been)\b")
FILLER = re.compile(r", (?:like|you know|um|uh|i mean|as it were),|\b(?:and stuff|or whatever|kinda|gonna|gotta|lol|thx|basically)\b")
JOINS = Phrases("and then", "and so", "and also", "and that", "but then")


def quality(sentence: Text, in_list: bool) -> float:
    value = 0.1 + 0.9 * ramp(sentence.word_count, 70, 22)
    if not in_list:
        value *= 0.5 if sentence[:1].islower() else 1.0
        value *= 0.75 if sentence[-1:].isalnum() and sentence.word_count > 12 else 1.0
        value *= 0.2 + 0.8 * ramp(sentence.word_count, 1, 6)
    shouted = sum(word.isupper() and len(word) > 4 for word in sentence.split())
    faults = len(GRAMMAR.findall(sentence.lowered)) + len(FILLER.findall(sentence.lowered)) + max(0, JOINS.count(sentence) - 1)
    return value * 0.6 ** (faults + ("!!" in sentence) + (",," in sentence)) * (0.85 if shouted else 1.0)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    sentences = [sentence for sentence in case.response.core.sentences[:200] if sentence.word_count]
    if not sentences:
        return not_applicable("the response holds no prose")
    listed = bool(case.response.bullets) or len(sentences) == 1
    rated = [(quality(s, listed and s.word_count < 10), s.word_count, str(s)) for s in sentences]
    mean = sum(value * size for value, size, _ in rated) / sum(size for _, size, _ in rated)
    return mean ** 1.5 * (0.85 + 0.15 * ramp(case.response.core.vagueness, 0.45, 0.0)), f"weakest sentence: {min(rated)[2][:90]!r}"
