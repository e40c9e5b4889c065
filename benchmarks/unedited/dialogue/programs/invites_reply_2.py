"""The response ends by handing the turn over, rather than closing the subject."""

from judgec.kit import Case, Phrases, Verdict, saturate

HANDOVER = Phrases("tell me", "let me know", "let's", "you should", "i bet", "guess what", "love to hear", "i wonder")
CLOSERS = Phrases(
    "bye", "goodbye", "gotta go", "have to go", "never mind", "enough said", "end of story", "that's all",
    "that's that", "no need to", "nothing more", "nothing else", "whatever", "don't care", "leave it at that",
)
YOU = frozenset("you your yours you're you've you'd you'll".split())


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    answer = case.answer
    best, quote = 0.0, ""
    for distance, sentence in enumerate(reversed(answer.sentences)):
        content = saturate(len(sentence.specifics - case.prompt.keywords), 2)
        if sentence in answer.questions and sentence.word_count >= 3:
            value = 0.55 + 0.3 * content + 0.15 * bool(sentence.vocabulary & YOU)
        elif HANDOVER.found(sentence):
            value = 0.45 + 0.45 * content
        else:
            value = 0.35 * content
        value *= 0.75 ** distance
        if value > best:
            best, quote = value, sentence[:80]
    closers = CLOSERS.found(case.response)
    score = best * (1 - saturate(len(closers), 1)) * (1 - case.response.repetition)
    return score, f"leaves them with {quote!r}; closers: {list(closers)}"
