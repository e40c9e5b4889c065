"""The reply turns to the person and their circumstances first, before any procedure."""

from judgec.kit import Case, Phrases, Verdict, saturate

CARE = Phrases(
    "sorry", "apologize", "apologies", "understand", "realize", "realise", "imagine", "know how", "see why",
    "no wonder", "sounds", "must be", "must have", "every right", "frustrating", "stressful", "difficult",
    "worried", "upset", "angry", "awful", "terrible", "condolences", "congratulations",
)
YOU = frozenset("you your you're you've".split())
SPEAKER = frozenset("i i'm we we're".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.word_count >= 3 and s.lowered not in case.prompt.lowered]
    total, seen, best, quote = 0.0, set(), 0.0, ""
    for index, sentence in enumerate(sentences[:6]):
        details = (sentence.specifics & case.prompt.keywords) - seen
        cues = set(CARE.found(sentence)) - seen
        seen |= details | cues
        personal = 0.6 + 0.25 * bool(sentence.vocabulary & YOU) + 0.15 * bool(sentence.vocabulary & SPEAKER)
        situation = saturate(len(details), 1)
        value = personal * (0.45 + 0.8 * situation if cues else 0.15 * situation) * 0.7 ** index
        total += value
        if value > best:
            best, quote = value, sentence[:90]
    score = saturate(total, 0.4) * (1 - text.repetition)
    return score, f"turns to the person in {quote!r}" if quote else "goes straight to procedure"
