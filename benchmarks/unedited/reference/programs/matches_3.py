"""The answer the response commits to, in its own conclusion or opening, closely resembles the reference."""

from difflib import SequenceMatcher

from judgec.kit import Case, Phrases, Verdict, ramp, share

CONCLUSION = Phrases("answer is", "final answer", "result is")
HEDGES = Phrases("either", "or", "maybe", "perhaps", "possibly", "might be", "could be", "not sure")
DENIALS = frozenset(("not", "never", "isn't", "wasn't", "neither", "nor"))


def judge(case: Case) -> Verdict:
    text, reference = case.response.plain or case.response, case.reference
    if not text.words:
        return 0.0, "empty response"
    if not reference.words or not text.is_english:
        return None
    wanted = [word for word in reference.words if word not in case.prompt.vocabulary] or list(reference.words)
    target, size = " ".join(wanted[:12]), min(12, len(wanted))
    # Echoes and keyword heaps earn nothing, but a bare choice may repeat one of the prompt's options.
    own = [s for s in case.answer.sentences if s.lowered not in case.prompt.lowered and (s.word_count < 10 or s.endswith((".", "!")) or len(s.stems) < 0.75 * s.word_count)]
    statements = [s for s in (text.lines if text.word_count <= 6 else own) if s.words and not s.endswith("?")]
    figures, scores = reference.numbers - case.prompt.numbers, []
    concluded = [s for s in statements if CONCLUSION.count(s) and (s.numbers if figures else s.names)]
    for sentence in concluded[-1:] or statements[:2] + statements[-2:]:
        words, best = sentence.words[:60], 0.0
        for start in range(max(1, len(words) - size + 1)):
            if not DENIALS.intersection(words[max(0, start - 2):start]) - reference.vocabulary:
                best = max(best, SequenceMatcher(None, target, " ".join(words[start:start + size])).ratio())
        match = share(figures, sentence.numbers) if figures else ramp(best, 0.55, 1)
        if len(wanted) > 3:
            match = (match + share(reference.keywords, sentence.keywords)) / 2
        hedges = max(0, HEDGES.count(sentence) - HEDGES.count(reference))
        scores.append((match * 0.45 ** hedges, sentence))
    score, quote = max(scores, default=(0.0, "no statement"))
    return score, f"commits to {quote[:100]!r}; the reference is {reference[:60]!r}"
