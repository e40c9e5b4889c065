"""The response makes enough distinct, informative points on the subject for the breadth of the question."""

from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, items_requested, ramp, requests_in, saturate, why_not_english

EMPTY = Phrases("depends on", "depending on your", "many ways", "various ways", "a lot of ways", "many things", "all kinds of",
                "all sorts of", "works for you", "your needs", "your situation", "do some research", "let me know", "feel free",
                "hope this helps", "language model", "as an ai", "i'm sorry", "i apologize", "i cannot", "great question")
BROAD = Phrases("explain", "describe", "compare", "plan", "essay", "guide", "detail", "detailed", "steps", "how do", "how can", "how to")
BRIEF = Phrases("briefly", "one word", "one sentence", "yes or no", "short answer", "how many", "what year", "who is", "who was")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(text):
        return cannot_tell(why_not_english(text))
    code = [line for block in text.code_blocks for line in Text(block.code).lines]
    placed = {u.words for u in list(text.bullets) + list(text.core.sentences[:1]) + code}
    seen, thread = set(case.prompt.keywords), set(case.prompt.specifics)
    points, best, example, counted, total = 0.0, 0.0, "", 0, 0
    for unit in list(case.answer.sentences) + code:
        fresh = unit.specifics - seen
        density = len(fresh) / max(unit.word_count, 1)
        total += unit.word_count
        # A point must continue the subject or be concrete in its own right. Asides only dilute the rest.
        grounded = unit.words in placed or unit.specifics & thread or unit.quantities or unit.names or (len(fresh) >= 7 and density >= 0.45)
        if not grounded or (EMPTY.found(unit) and density < 0.4):
            continue
        seen.update(unit.specifics)
        thread.update(unit.specifics)
        counted += unit.word_count
        worth = min(len(fresh), 18) / 6 * (0.15 + 0.85 * ramp(density, 0.1, 0.4)) * (0.3 + 0.7 * ramp(unit.vagueness, 0.5, 0.15))
        points += worth
        best, example = max((best, example), (worth, unit[:80]))
    points = (points + 0.04 * min(len(case.answer.specifics & case.prompt.keywords), 12)) * (0.6 + 0.4 * counted / max(total, 1))
    need = 2.0 + 0.3 * min(len(requests_in(case.prompt)), 4) + 0.1 * min(items_requested(case.prompt) or 0, 10)
    need *= 0.6 if BRIEF.found(case.prompt) else 1.2 if BROAD.found(case.prompt) else 1.0
    return saturate(points, need), f"{points:.1f} informative points against about {need:.1f} called for; fullest: {example!r}"
