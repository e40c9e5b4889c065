"""Real sentences on the prompt's subject supply the kind of thing asked for: a number, name, list, code or account."""

from judgec.kit import Case, Phrases, Text, Verdict, items_requested, requests_in, saturate

NUMBER = Phrases("how many", "how much", "how long", "how far", "how old", "what year", "calculate")
NAME = Phrases("who is", "who was", "who wrote", "where is", "which country", "which city", "name of")
CODE = Phrases("write a function", "write a program", "write a script", "write code", "write a query")
REFUSAL = Phrases("i cannot help", "i can't help", "i cannot answer", "i can't answer", "i don't know")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt or not case.prompt.is_english or not case.response.is_english:
        return None
    prompt, items = case.prompt, {item.words for item in case.response.bullets}
    real = [s for s in case.answer.sentences
            if s.words in items or s.word_count < 4 or not s[-1].isalnum() or len(s.stems) <= 0.7 * s.word_count]
    answer = Text("\n\n".join(s for at, s in enumerate(real) if not at or s.words in items or s.numbers or s.specifics & prompt.specifics))
    ask = Text(" ".join(requests_in(prompt)) or prompt)
    code = Text(" ".join(block.code for block in case.response.code_blocks).replace("_", " "))
    new = (answer.specifics | code.specifics) - prompt.keywords
    wanted = items_requested(prompt)
    kind, given, floor = "account", saturate(len(new), 1.5), 0.03
    if CODE.count(ask):
        kind, given, floor = "code", max(saturate(len(code.vocabulary), 2), 0.5 * given), 0.15
    elif wanted:
        kind, given, floor = "list", min(1.0, min(max(len(answer.sentences), answer.count(",") + 2), len(new)) / wanted), 0.25
    elif NUMBER.count(ask):
        kind, given, floor = "number", 0.95 if answer.numbers - prompt.numbers else 0.4 * given, 0.35
    elif NAME.count(ask):
        named = answer.names - prompt.vocabulary or (new and answer.word_count <= 4)
        kind, given, floor = "name", 0.95 if named else 0.6 * given, 0.25
    topic = ask.specifics if len(ask.specifics) > 1 else prompt.keywords
    hits = topic & (answer.specifics | code.keywords)
    subject = min(1.0, len(hits) / max(1, len(topic)) ** 0.85)
    score = given * (floor + (1 - floor) * subject) * (0.4 if REFUSAL.count(case.response) else 1.0)
    return score, f"{kind} asked for, {given:.0%} supplied; shared terms: {sorted(hits)[:5]}"
