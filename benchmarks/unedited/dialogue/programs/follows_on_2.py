"""The reply's opening makes the move the last turn calls for: an answer to a question, or a reaction to a statement."""

from judgec.kit import Case, Verdict, saturate

ANSWERS = frozenset(("yes", "yeah", "yep", "no", "nope", "not", "sure", "sometimes", "never", "maybe", "probably"))
REACTIONS = frozenset(("oh", "wow", "really", "haha", "nice", "cool", "yeah", "yes", "that's", "that", "same", "me", "sorry"))
SELF = frozenset(("i", "i'm", "i've", "i'd", "we"))
YOU = frozenset(("you", "your", "you're"))
WH = frozenset(("what", "what's", "where", "when", "why", "who", "which", "how"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.lines or not case.response.is_english:
        return None
    last = case.prompt.lines[-1]
    sentences = [s for s in case.answer.sentences if s.words and (s.word_count < 4 or s.lowered not in case.prompt.lowered)]
    if not sentences:
        return 0.0, "says nothing of its own"
    first = sentences[0]
    shared = {term for s in sentences[:2] for term in s.specifics} & last.specifics
    if last.questions:
        asked = last.questions[-1]
        polar = not WH & asked.vocabulary and first.words[0] in ANSWERS
        direct = bool(first.specifics & asked.specifics)
        personal = bool(YOU & asked.vocabulary and SELF & first.vocabulary and (shared or not asked.specifics))
        move = min(1.0, 0.7 * polar + 0.7 * direct + 0.4 * personal)
    else:
        follow_up = any(s.endswith("?") and s.specifics & last.specifics for s in sentences[:3])
        move = min(1.0, 0.5 * (first.words[0] in REACTIONS) + 0.5 * follow_up + 0.5 * bool(first.specifics & last.specifics))
    score = 0.05 + 0.5 * move + 0.45 * saturate(min(len(shared), 3), 0.7)
    return score, f"opens with {first[:60]!r}; shares {sorted(shared)[:4]} with the last turn"
