"""Each request in the prompt is taken up by real sentences that add something to it, with as many items as asked."""

from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, clamp, items_requested, ramp, requests_in, saturate, share, why_not_english

DECLINES = Phrases("i can't help", "i cannot help", "i can't assist", "i cannot assist", "i cannot provide", "i can't provide",
                   "i cannot answer", "i am unable to", "i'm unable to", "i'm not able to", "i am not able to", "i'm sorry but")
LAYOUT = Phrases("numbered list", "bulleted list", "bullet points", "in a table", "as a table", "only json", "as json",
                 "return a json", "write a function", "write a python function", "write a program", "write a poem")
GLUE = frozenset("a an the of to in on at by for is are was were be it its and or but as i you we he she my has had can not".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    problem = why_not_english(text) or why_not_english(case.prompt, "prompt")
    if problem or not case.prompt:
        return cannot_tell(problem or "the row has no prompt")
    topic = case.prompt.specifics
    asks = [r for r in requests_in(case.prompt) if r.specifics][:8] or [case.prompt]
    # A run of words with no grammar is a heap of keywords, unless it is a list item or data.
    items = {b.words for b in text.bullets} | {line.words for line in text.lines if line.startswith(("|", "{", '"'))}
    units = [s for s in case.answer.sentences if s.vocabulary & GLUE or s.words in items
             or s.endswith((".", "!")) and share(s.keywords, case.prompt.keywords) < 0.4]
    units += [Text(b.code.replace("_", " ")) for b in text.code_blocks] + ([text] if text.is_json else [])
    linked = [u for u in units if u.keywords & topic and not DECLINES.found(u)]
    met = {k for u in linked for k in u.keywords & topic}
    added = {k for u in linked for k in u.specifics - topic}
    scores = [saturate(len(r.specifics & met) + 0.3 * len(met - r.specifics), 0.6 + 0.15 * min(len(r.specifics), 12)) for r in asks]
    focus = 0.6 + 0.4 * ramp(sum(u.word_count for u in linked) / max(text.word_count, 1), 0.0, 0.5)
    floor = 0.35 if text.word_count < 12 or not topic else 0.1
    score = floor + (1 - floor) * sum(scores) / len(scores) * (0.6 + 0.4 * saturate(len(added), 8)) * focus
    wanted = items_requested(case.prompt)
    given = len(text.bullets) or max(len(text.lines), len(text.sentences), text.count(",") + 2)
    unformed = LAYOUT.found(" ".join(asks)) if len(text.lines) < 3 and not text.is_json else ()
    declined = DECLINES.found(text[:200])
    score *= (0.4 + 0.6 * clamp(given / wanted) if wanted else 1.0) * (0.3 if unformed else 1.0) * (0.35 if declined else 1.0)
    return clamp(score), f"least answered: {asks[scores.index(min(scores))][:70]!r}; items asked: {wanted}; form missed: {list(unformed)}; declines: {list(declined)}"
