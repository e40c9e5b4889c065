"""Few of the words go on pleasantries, announcements, verbal tics and stock phrases."""

from judgec.kit import Case, Phrases, Verdict, ramp, saturate

STOCK = Phrases(
    "great question", "good question", "excellent question", "happy to help", "glad to help", "hope this helps",
    "hope that helps", "feel free", "let me know", "don't hesitate", "for asking", "any other questions", "as an ai",
    "worth noting", "important to note", "worth mentioning", "should be noted", "important to remember", "dive in",
    "dive into", "delve into", "further ado", "in today's", "than ever", "end of the day", "needless to say",
    "goes without saying", "matter of fact", "when it comes to", "things to consider", "in conclusion", "that being said",
    "as mentioned", "all things considered", "due to the fact", "in other words",
)
TICS = Phrases("basically", "actually", "really", "literally", "essentially", "honestly", "you know", "of course", "certainly", "absolutely")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    # Measured on the core, so that citations and other decoration cannot dilute the padding.
    text = case.response.core
    code = sum(len(block.code.split()) for block in case.response.code_blocks)
    wasted = sum(min(s.word_count, 8 * STOCK.count(s) + 2 * TICS.count(s)) for s in text.sentences)
    wasted += max(0, text.word_count - case.answer.word_count)
    padding = wasted / max(1, text.word_count + code)
    substance = saturate(len(case.answer.specifics - case.prompt.keywords) + code, 1.5)
    score = (1 - saturate(padding, 0.2)) * (0.25 + 0.75 * substance) * ramp(text.vagueness, 1.0, 0.1)
    return score, f"about {wasted} wasted words: {list(STOCK.found(text) + TICS.found(text))[:5]}"
