"""Stock pleasantries, throat-clearing and verbal tics take up little of the response."""

from judgec.kit import Case, Phrases, Verdict, ramp, saturate

STOCK = Phrases(
    "great question", "good question", "excellent question", "wonderful question", "interesting question",
    "happy to help", "glad to help", "glad you asked", "thanks for asking", "thank you for asking", "as an ai",
    "hope this helps", "hope that helps", "let me know if", "feel free to", "don't hesitate", "any other questions",
    "let's dive", "let's explore", "let's take a look", "without further ado", "in today's", "fast-paced world",
    "important to note", "important to remember", "worth noting", "worth mentioning", "it should be noted",
    "needless to say", "goes without saying", "at the end of the day", "as a matter of fact", "all things considered",
    "when it comes to", "as you may know", "as we all know", "that being said", "as mentioned", "in conclusion",
    "due to the fact", "for what it's worth", "to be honest", "all intents and purposes", "when all is said",
)
TICS = Phrases("basically", "actually", "really", "literally", "essentially", "honestly", "obviously", "certainly",
               "absolutely", "truly", "of course", "you know", "i mean", "indeed", "moreover", "furthermore")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    text = case.response.plain
    weight = 4 * STOCK.count(text) + TICS.count(text)
    density = weight / (8 + 2 * case.substance)
    score = (1 - saturate(density, 0.2)) * ramp(text.repetition, 0.6, 0.05)
    return score, f"filler: {list(STOCK.found(text) + TICS.found(text))[:6]}; repetition {text.repetition:.0%}"
