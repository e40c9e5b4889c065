"""Each question gets the type of answer it calls for: a name, a time, an amount, or details on its subject."""

import re

from judgec.kit import STOPWORDS, Case, Phrases, Text, Verdict, items_requested, ramp, requests_in, share

JOIN = re.compile(r",? and (?=(?:who|what|when|where|why|how|which|explain|describe|give|list|tell)\b)")
AMOUNT = re.compile(r"\bhow (?:many|much|long|old|far|often|tall)\b|^when (?:was|did|is|will)\b|\bwhat year\b")
PERIOD = Phrases("a minute", "an hour", "a day", "a week", "a month", "a year", "overnight", "daily", "weekly")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    prompt = case.prompt
    if not prompt or not prompt.is_english or not case.response.is_english:
        return None
    asks = [Text(p) for request in requests_in(prompt) or (prompt,) for p in JOIN.split(request)]
    units = [s for s in case.answer.sentences if s.word_count < 4 or s.vocabulary & STOPWORDS or not s[-1].isalnum()]
    units = [s for s in units if s.quantities or len(s.keywords & prompt.keywords) >= 2 or (s.vagueness < 0.3 and len(s.specifics) >= 0.3 * s.word_count)]
    units += [Text(block.code) for block in case.response.code_blocks]
    answer = Text("\n".join(u for u in units if u.specifics - prompt.keywords or u.numbers - prompt.numbers))
    figures = len(answer.numbers - prompt.numbers) + len(PERIOD.found(answer))
    marks = []
    for ask in asks:
        mark = ramp(share(ask.keywords, answer.keywords), 0, 0.85) if ask.keywords else 0.5 * bool(answer)
        wanted = items_requested(ask)
        if AMOUNT.search(ask.lowered):
            mark = 0.5 * mark + 0.5 * (figures > 0)
            figures -= 1
        elif ask.words[:1] == ("who",):
            mark = 0.6 * mark + 0.4 * bool(answer.names - prompt.vocabulary)
        elif wanted:
            given = max(len(set(case.response.bullets)), max((u.count(",") + 2 for u in units), default=0))
            mark = 0.4 * mark + 0.6 * ramp(given, 0, wanted)
        marks.append((mark, str(ask)))
    low, weakest = min(marks)
    return 0.7 * sum(m for m, _ in marks) / len(marks) + 0.3 * low, f"least answered ({low:.2f}): {weakest[:70]!r}"
