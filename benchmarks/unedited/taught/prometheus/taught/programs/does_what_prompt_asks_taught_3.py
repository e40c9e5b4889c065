"""The answer takes up the prompt's central terms from its opening, and speaks to the asker's need in a fitting voice."""

import re
from collections import Counter
from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, saturate, why_not_english

UNCLEAR = Phrases("vague", "ambiguous", "unclear", "isn't clear", "not clear", "not sure", "not specified", "without specifying", "not explicitly", "incomplete", "no context")
CASUAL = Phrases("informal", "casual", "slang", "colloquial", "colloquialisms", "idioms", "humorous", "humor", "witty", "playful", "funny", "hey", "dude", "ain't", "gonna")
SIMPLE = Phrases("simple terms", "simpler", "simple language", "layman", "layman's", "plain english", "non-technical", "easy to understand")
REGARD = Phrases("sorry", "apologize", "appreciate", "i understand", "understandable", "glad", "happy to", "let's", "please", "feel free", "let me know", "remember", "it's okay", "not alone", "thank you", "your needs", "your concern", "your concerns", "help you", "assist you", "together")
COLD = Phrases("i can't help", "i don't know", "i guess", "whatever", "who cares", "no point", "no need to", "doesn't matter", "get over", "deal with it", "maybe", "stuff", "fails to", "ignore", "disregard", "your fault", "you should have", "anyway", "not my", "just")
ASKS = re.compile(r"\b(?:you|your)\b.*\?|\bif you could\b|\bmore (?:details|information|context)\b")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank:
        return cannot_tell("the row has no prompt")
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    answer, prompt = case.answer, case.prompt
    counts = Counter(word[:6] for word in prompt.stems if word in prompt.specifics)
    weights = {word: min(3, count) ** 2 for word, count in counts.items()}
    total = max(1, sum(weights.values()))
    said = {word[:6] for word in (case.response.keywords if case.response.code_blocks else answer.keywords)}
    opening = {word[:6] for word in answer.stems[:25]}
    subject = 0.55 * ramp(sum(weights.get(word, 0) for word in said) / total, 0.03, 0.5)
    subject += 0.45 * ramp(sum(weights.get(word, 0) for word in opening) / total, 0.0, 0.28)
    full = [s for s in answer.sentences[:120] if len(s.specifics) >= 2 and s.vagueness < 0.45]
    body, size = " ".join(full), max(40, answer.word_count)
    voices = [0.3 + 0.7 * saturate(len(REGARD.found(body)), 2.0)]
    if UNCLEAR.count(prompt):
        voices.append(saturate(sum(bool(ASKS.search(s.lowered)) for s in full), 1.0))
    if CASUAL.count(prompt):
        voices.append(saturate(100 * (sum("'" in word for word in answer.vocabulary) + min(4, body.count("!"))) / size, 2.0))
    if SIMPLE.count(prompt):
        voices.append(ramp(sum(len(word) >= 8 for word in answer.words) / size, 0.24, 0.05))
    voice = sum(voices) / len(voices)
    cold = sorted(set(COLD.found(case.response)) - set(COLD.found(prompt)))
    score = (subject if weights else 0.6) * (0.3 + 0.7 * voice) * ramp(case.substance, -3, 14) * (1 - 0.7 * saturate(len(cold), 2.5))
    return score, f"opens on {sorted(opening & set(weights))[:4]}; voice {voice:.2f}; cold wording {cold[:3]}"
