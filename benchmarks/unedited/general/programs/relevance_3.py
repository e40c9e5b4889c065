"""The response leads off on the prompt's subject and delivers the kind of thing asked for: a figure, code or a list."""

from judgec.kit import STOPWORDS, Case, Phrases, Text, Verdict, items_requested, ramp, saturate

FIGURE = Phrases("how many", "how much", "how old", "how far", "what year", "what percentage", "calculate")
PROGRAM = Phrases("write a function", "write a program", "write a script", "write code", "write a query")
REFUSAL = Phrases("i cannot help", "i can't help", "i cannot assist", "i can't assist", "i cannot answer", "i can't answer", "i don't know")


def is_heap(sentence: Text) -> bool:
    glue = sum(word in STOPWORDS for word in sentence.words) / max(1, sentence.word_count)
    return sentence.word_count >= 4 and glue < 0.2 and not sentence.rstrip("\"'”’) ").endswith((".", "!", "?", ":"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    prompt = case.prompt
    topic = prompt.specifics or prompt.keywords
    if not topic or not prompt.is_english or not case.response.is_english:
        return None
    listed = {item.plain.words for item in case.response.bullets}
    parts = [s for s in case.answer.sentences if (s.words in listed or not is_heap(s)) and s.vagueness < 0.45]
    parts = [Text(block.code) for block in case.response.code_blocks] + parts
    parts = [p for p in parts if p.specifics - prompt.keywords or p.numbers - prompt.numbers]
    if not parts:
        return 0.0, "no statement goes beyond the prompt"
    half = min(2.5, 0.25 * len(topic))
    subject = max(saturate(len(p.keywords & topic), half) * 0.7 ** index for index, p in enumerate(parts))
    kind, fit, base = "an answer on its subject", 1.0, 0.05
    if PROGRAM.found(prompt):
        kind, fit, base = "code", 1.0 if case.response.code_blocks or "(" in case.response else 0.3, 0.3
    elif FIGURE.found(prompt):
        kind, fit, base = "a figure", 1.0 if any(p.numbers - prompt.numbers for p in parts) else 0.4, 0.3
    elif items_requested(prompt):
        kind, fit, base = "a list", 0.4 + 0.6 * ramp(max(len(listed), parts[0].count(",") + 2), 0, items_requested(prompt)), 0.25
    score = fit * (base + (1 - base) * subject) * (0.3 if REFUSAL.found(case.response) else 1.0)
    return score, f"asked for {kind}: fit {fit:.2f}, subject {subject:.2f}; leads off {parts[0][:60]!r}"
