"""Every question gets the kind of answer it calls for: a date, an amount, a name, or detail on its subject."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, requests_in, saturate, share

JOIN = re.compile(r"(?:[,;]| and) (?=(?:who|what|when|where|why|how|which)\b)")
FIGURE = Phrases("how many", "how much", "how long", "how far", "how old", "how often", "what year", "when was", "when did")
TIME = Phrases("a day", "a week", "a month", "a year", "an hour", "a minute", "century", "daily", "weekly", "overnight")
NAME = Phrases("who wrote", "who was", "who is", "who invented", "who won", "where is", "where was", "which city", "which country")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt or not case.prompt.is_english or not case.response.is_english:
        return None
    answer, prompt = case.answer, case.prompt
    asks = [Text(p) for ask in requests_in(prompt) or (prompt,) for p in JOIN.split(ask.lowered)]
    code = Text(" ".join(block.code for block in case.response.code_blocks).replace("_", " "))
    new = (answer.specifics | code.specifics) - prompt.keywords
    figures = len(answer.numbers - prompt.numbers) + len(TIME.found(answer))
    marks = []
    for ask in asks:
        topic = share(ask.keywords, answer.keywords | code.keywords) ** 0.7 if ask.keywords else 0.6
        if FIGURE.count(ask):
            mark = 0.65 * (figures > 0) + 0.35 * topic
            figures -= 1
        elif NAME.count(ask):
            mark = 0.5 * bool(answer.names - prompt.vocabulary or answer.word_count <= 3) + 0.5 * topic
        else:
            mark = 0.1 + 0.9 * topic
        marks.append((mark, ask))
    worst, weakest = min(marks)
    cover = 0.5 * worst + 0.5 * sum(mark for mark, _ in marks) / len(marks)
    return cover * saturate(len(new) / len(asks), 0.4), f"least answered of {len(asks)}: {weakest[:80]!r}"
