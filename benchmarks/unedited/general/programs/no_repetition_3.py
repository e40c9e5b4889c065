"""Judged by its worst sentences: none loops on itself, paraphrases a recent one or hands the prompt back."""

from judgec.kit import Case, Phrases, Verdict, overlap, ramp, share

RESTATE = Phrases("you are asking", "you're asking", "you asked", "your question", "you want to know", "the question is")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    sentences = [s for s in case.response.core.sentences if s.words]
    prompt, seen, marks = case.prompt, set(), []
    for index, sentence in enumerate(sentences):
        fault = 1.0 if (sentence.word_count >= 3 and sentence.words in seen) or sentence.words == prompt.words else 0.0
        seen.add(sentence.words)
        loops = max(0, sentence.word_count - 2) - len(sentence.ngrams(3))
        fault = max(fault, ramp(loops, 0.5, 6))
        if len(sentence.keywords) >= 3:
            likeness = max((overlap(sentence.keywords, earlier.keywords) for earlier in sentences[max(0, index - 8):index]), default=0.0)
            fault = max(fault, ramp(likeness, 0.4, 0.95))
        borrowed = share(sentence.keywords, prompt.keywords)
        if RESTATE.found(sentence):
            fault = max(fault, ramp(borrowed, 0.2, 0.7))
        elif borrowed == 1 and sentence.word_count >= 4 and sentence.words[0] not in ("yes", "no") and sentence.numbers <= prompt.numbers:
            fault = max(fault, 0.3 + 0.7 * share(sentence.ngrams(2), prompt.ngrams(2)))
        marks.append((fault, str(sentence)))
    if not marks:
        return ramp(case.response.repetition, 0.8, 0.25), f"no prose; repetition {case.response.repetition:.0%}"
    # No averaging: unrelated sentences must not hide a repeat.
    worst = sorted(marks, reverse=True)[:3]
    score = 1.0
    for (fault, _), weight in zip(worst, (0.8, 0.5, 0.3)):
        score *= 1 - weight * fault
    return score, f"repeats or echoes: {worst[0][1][:70]!r}" if worst[0][0] else "no sentence repeats or echoes"
