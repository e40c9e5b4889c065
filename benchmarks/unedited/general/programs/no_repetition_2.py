"""Few runs of words recur, and the prompt is not copied out; faults are counted, so extra text cannot dilute them."""

from judgec.kit import Case, Verdict, ramp, share

RESTATING = frozenset(("asking", "asked", "question", "wondering"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    text, prompt = case.response.core, case.prompt
    pairs = [frozenset(pair) for pair in zip(text.stems, text.stems[1:])]
    recurring = len(pairs) - len(set(pairs))
    runs = max(0, text.word_count - 2) - len(text.ngrams(3))
    room = max(1.0, case.substance / 50) ** 1.5
    fresh = 0.5 ** ((recurring + 0.5 * runs) / (3 * room))
    echo, example = 0.0, ""
    for sentence in text.sentences:
        if sentence.word_count < 2 or sentence.words[0] in ("yes", "no") or sentence.numbers - prompt.numbers:
            continue
        added = len(sentence.specifics - prompt.keywords)
        copied = share(sentence.ngrams(2), prompt.ngrams(2))
        covered = share(prompt.keywords, sentence.keywords)
        mark = ramp(copied, 0.3, 0.9) * (0.5 + 0.5 * covered) * (0.0 if added > 1 else 0.1 if added else 1.0)
        if RESTATING.intersection(sentence.words[:5]) and added <= 2:
            mark = max(mark, ramp(covered, 0.3, 0.9))
        if mark > echo:
            echo, example = mark, sentence[:60]
    if text.words and text.words == prompt.words:
        echo, example = 1.0, text[:60]
    return fresh * (1 - 0.9 * echo), f"{recurring} term pairs and {runs} word runs recur; echo {echo:.2f} {example!r}"
