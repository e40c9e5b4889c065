"""Reacts, then goes on to something that can be answered, best of all a question."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, clamp, why_not_english

CLOSERS = Phrases("bye", "goodbye", "anyway", "whatever", "that's all", "end of story", "nothing more", "leave it")


def judge(case: Case) -> Verdict:
    turn = case.answer
    if not turn.words:
        return 0.0, "nothing of its own"
    if why := why_not_english(case.response):
        return cannot_tell(why)
    subject = case.prompt.keywords | case.context.keywords
    cues = {
        "a question": 0.3 * bool(turn.questions),
        "the listener": 0.15 * ("you" in turn.vocabulary or "your" in turn.vocabulary),
        "some feeling": 0.3 * ("!" in turn),
        "more after its reaction": 0.25 * any(sentence.specifics & subject for sentence in turn.sentences[1:]),
    }
    score = clamp(sum(cues.values())) * (0.5 if CLOSERS.count(turn) else 1)
    return score, f"has {[name for name, value in cues.items() if value]}"
