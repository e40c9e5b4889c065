"""The turn keeps to the register of the people talking: no heavier words or longer speeches, and no broken phrasing."""

import re

from judgec.kit import Case, Verdict, ramp

VOWELS = re.compile(r"[aeiouy]+")
DETERMINERS = frozenset(("the", "an", "my", "your", "very"))
FUNCTION = frozenset(("the", "an", "of", "is", "are", "was", "and", "to", "i", "yes"))
PASSIVE = re.compile(r"\b(?:be|been|being|is) [a-z]{3,}ed\b")


def syllables(word):
    return len(VOWELS.findall(word.removesuffix("e")))


def judge(case: Case) -> Verdict:
    text, talk = case.response, case.prompt
    if text.is_blank:
        return 0.0, "blank response"
    if not text.is_english:
        return None
    known = talk.vocabulary | case.context.vocabulary
    heavy = sorted(w for w in text.vocabulary - known if syllables(w) >= 3)
    weight = sum(syllables(w) - 2.4 for w in heavy) + 1.5 * len(PASSIVE.findall(text.lowered))
    tolerance = 4 + 20 * sum(syllables(w) >= 3 for w in talk.words) / max(1, talk.word_count)
    register = 1 / (1 + (weight / tolerance) ** 1.5)
    usual = max(18, talk.word_count / max(1, len(talk.lines)))
    length = 0.2 + 0.8 * ramp(text.word_count / usual, 7, 1)
    pairs = [pair for s in text.sentences for pair in zip(s.words, s.words[1:])]
    broken = [f"{a} {b}" for a, b in pairs if a in DETERMINERS and b in FUNCTION]
    loops = len(pairs) - len(set(pairs))
    score = register * length * 0.45 ** len(broken) * 0.75 ** max(0, loops - 0.6)
    return score, f"heavy words: {heavy[:4]}; broken: {broken[:3]}; {loops} repeated word pairs"
