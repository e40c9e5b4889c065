"""Gives the kind of thing asked for, such as a number, time, name or reason, on the question's subject."""

from judgec.kit import Case, Phrases, Verdict, closest_sentence, requests_in, saturate, share

AMOUNT = Phrases("how many", "how much", "how long", "how old", "how far", "what year", "what time", "what percentage")
TIMES = Phrases("monday tuesday wednesday thursday friday saturday sunday january february march april may june july august september october november december noon midnight morning evening before after".split())
REASONS = Phrases("because", "due to", "since", "after", "caused", "owing to", "so that", "led to", "thanks to")


def fits(question, sentence):
    if AMOUNT.count(question) or question.words[:1] == ("when",):
        return bool(sentence.numbers - question.numbers) or (not AMOUNT.count(question) and TIMES.count(sentence) > 0)
    if question.words[:1] in (("who",), ("where",)):
        return bool(sentence.names - question.vocabulary)
    if "why" in question.vocabulary:
        return REASONS.count(sentence) > 0
    return len(sentence.specifics - question.keywords) >= 2


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    questions = (case.prompt.questions or requests_in(case.prompt) or case.prompt.sentences)[-4:]
    if not questions or not case.prompt.is_english:
        return None
    # Quoting a passage from the prompt can answer the question; pasting the question along too cannot.
    pasted = any(question.lowered in case.response.lowered for question in questions)
    quoted = [] if pasted else [s for s in case.response.core.sentences if s.lowered in case.prompt.lowered]
    said, results = list(case.answer.sentences) + quoted, []
    for question in questions:
        key, best = closest_sentence(question, case.context), 0.0
        for sentence in said:
            new = sentence.specifics - question.keywords
            topical = max(share(question.keywords, sentence.keywords), share(new, key.keywords) if key else 0.0)
            useful = saturate(len(new & case.source.keywords), 0.5)
            best = max(best, topical * useful * (1.0 if fits(question, sentence) else 0.4))
        results.append((best, question))
    return sum(value for value, _ in results) / len(results), f"least answered: {min(results)[1][:100]!r}"
