"""The answer meets the needs that the prompt signals: its central subject, and any clarification, sources, figures or tone."""

import re
from collections import Counter
from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, saturate, why_not_english

NEEDS = (
    ("clarification", Phrases("vague", "ambiguous", "unclear", "isn't clear", "not clear", "not sure what", "not sure where", "not specified", "without specifying", "does not specify", "doesn't specify", "not explicitly", "incomplete", "kind of", "that thing")),
    ("sources", Phrases("sources", "references", "citations", "cite", "evidence", "credible", "verifiable", "quotations")),
    ("figures", Phrases("how much", "how many", "how long", "statistics", "quantities", "temperatures", "recipe", "calculate", "measurements", "itinerary")),
    ("simplicity", Phrases("simple terms", "simpler", "simple language", "layman", "layman's", "plain english", "non-technical", "year-old", "easy to understand")),
    ("informality", Phrases("informal", "casual", "slang", "colloquial", "colloquialisms", "idioms", "humorous", "humor", "witty", "playful", "funny", "light-hearted")),
    ("sympathy", Phrases("overwhelmed", "upset", "sad", "anxious", "stressed", "frustrated", "lonely", "depressed", "grieving", "passed away", "distressed", "heartbroken", "comforting")),
)
CLARIFY = re.compile(r"\b(?:could|can|would) you\b|\bif you could\b|\bmore (?:details|information|context)\b|\bclarif|\blet me know\b|\b(?:you|your)\b.*\?")
SOURCE = Phrases("according to", "journal", "published", "report", "study", "database", "databases", "book", "books", "institute", "university")
CARE = Phrases("sorry", "i understand", "i can see", "understandable", "it's okay", "natural", "normal", "valid", "not alone", "support", "reach out", "feelings", "here for you")
IMAGE = Phrases("imagine", "think of", "like a", "picture", "for example")
SHRUG = Phrases("i can't help", "i don't know", "i guess", "whatever", "who cares", "no point", "no need to", "doesn't matter", "get over", "deal with it", "can't remember", "absolutely certain", "maybe", "stuff", "fails to", "ignore", "disregard")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank:
        return cannot_tell("the row has no prompt")
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    answer, prompt = case.answer, case.prompt
    said = case.response.keywords if case.response.code_blocks else answer.keywords
    counts = Counter(word for word in prompt.stems if word in prompt.specifics)
    weights = {word: min(3, count) ** 2 for word, count in counts.items()}
    subject = ramp(sum(weight for word, weight in weights.items() if word in said) / sum(weights.values()), 0.0, 0.5) if weights else 0.6
    full = [s for s in answer.sentences[:120] if len(s.specifics) >= 2 and s.vagueness < 0.4]
    body = " ".join(full)
    size = max(40, answer.word_count)
    fits = {
        "clarification": saturate(sum(bool(CLARIFY.search(s.lowered)) for s in full), 1.0),
        "sources": saturate(sum(min(3, len(s.names - prompt.names)) for s in full if SOURCE.count(s) or '"' in s), 3.0),
        "figures": saturate(len(answer.numbers - prompt.numbers), 3.0),
        "simplicity": 0.65 * ramp(sum(len(word) >= 9 for word in answer.words) / size, 0.16, 0.02) + 0.35 * saturate(len(IMAGE.found(body)), 1.0),
        "informality": saturate(100 * (sum("'" in word for word in answer.vocabulary) + min(4, body.count("!")) + min(4, IMAGE.count(body))) / size, 2.5),
        "sympathy": saturate(len(CARE.found(body)), 1.5),
    }
    wanted = [name for name, cues in NEEDS if cues.count(prompt)]
    fit = sum(fits[name] for name in wanted) / len(wanted) if wanted else 0.55
    shrugs = sorted(set(SHRUG.found(case.response)) - set(SHRUG.found(prompt)))
    score = subject * (0.3 + 0.7 * fit) * ramp(case.substance, -3, 18) * (1 - 0.7 * saturate(len(shrugs), 2.0))
    return score, f"subject {subject:.2f}; needs met {[(name, round(fits[name], 2)) for name in wanted]}; shrugs {shrugs[:3]}"
