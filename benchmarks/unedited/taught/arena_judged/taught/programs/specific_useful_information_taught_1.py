"""The response develops its subject in many informative statements, on a scale that does not flatten after one paragraph."""

import math

from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, clamp, ramp, share, why_not_english

META = Phrases("as an ai", "language model", "i'm sorry", "i apologize", "i cannot", "i do not have", "i don't have",
               "let me know", "feel free", "hope this helps", "anything else", "depends on", "many ways", "various ways",
               "many things", "all kinds of", "all sorts of", "your situation", "your needs")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    if not text.is_english or (text.word_count > 40 and why_not_english(text)):
        return cannot_tell(why_not_english(text) or "the response is not in English")
    placed = {u.words for u in list(text.bullets) + list(text.core.sentences[:1])}
    code = Text(" ".join(b.code for b in text.code_blocks)).specifics
    thread, seen = set(case.prompt.specifics | code), set(case.prompt.keywords)
    points, statements, counted, total = 0.0, 0, 0, 0
    for s in case.answer.sentences:
        total += s.word_count
        fresh = s.specifics - seen
        dense = len(fresh) >= 7 and s.vagueness < 0.15
        if META.found(s) or not (s.words in placed or s.specifics & thread or s.names or s.quantities or dense):
            continue
        seen.update(s.specifics)
        thread.update(s.specifics)
        counted += s.word_count
        # A statement is worth more for each new term, but a long string of terms is still one statement.
        worth = math.sqrt(min(len(fresh), 14) / 5) * ramp(len(fresh), 0, 3)
        worth *= (0.25 + 0.75 * ramp(s.vagueness, 0.55, 0.18)) * (0.5 + 0.5 * ramp(s.word_count, 3, 11))
        points += worth
        statements += worth >= 0.5
    points += min(len(code - case.prompt.keywords), 60) / 6
    points *= 0.6 + 0.4 * (counted / total if total else 1.0)
    points *= 0.6 + 0.4 * ramp(text.core.sentence_load, 70, 32)
    points *= 1 - 0.6 * ramp(text.plain.repetition, 0.25, 0.75)
    points *= 1 - 0.4 * ramp(share(text.ngrams(4), case.prompt.ngrams(4)), 0.3, 1.0)
    score = math.log1p(points / 1.5) / math.log(21)
    return clamp(score), f"{statements} informative statements and {len(code)} code terms, worth {points:.1f}; adds {sorted(seen - case.prompt.keywords)[:5]}"
