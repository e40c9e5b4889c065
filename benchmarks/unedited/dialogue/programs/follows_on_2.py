"""The opening is the kind of move the last turn invites: an answer to a question, or a reaction to news."""

from judgec.kit import Case, Verdict, saturate, share

ANSWERS = frozenset("yes yeah yep no nope not never sure maybe probably sometimes".split())
REACTIONS = frozenset("oh wow aw ah ha haha ugh yeah same true sorry congratulations nice right agreed".split())
BACK = frozenset("that that's it it's they they're those he she him her them there too either".split())
SELF = frozenset("i i'm i've i'd i'll we".split())


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if not text.words:
        return 0.0, "empty response"
    if not prompt.lines or not text.is_english:
        return None
    own = [s for s in case.answer.sentences if s.lowered not in prompt.lowered]
    if not own:
        return 0.0, "only echoes the conversation"
    last, opening = prompt.lines[-1], own[0]
    start = set(opening.words[:3])
    if last.questions:
        target = last.questions[-1].keywords
        fits = bool(start & ANSWERS or (start & SELF and last.vocabulary & {"you", "your", "yours"}))
    else:
        target, fits = last.keywords, bool(start & REACTIONS)
    refers = bool(set(opening.words[:5]) & BACK)
    direct = {k for k in opening.specifics & target if len(k) > 1}
    later = {k for s in own[:3] for k in s.specifics & last.keywords if len(k) > 1} - direct
    evidence = 0.5 * fits + 0.25 * refers + len(direct) + 0.6 * len(later)
    # New words count only in the opening, or in a sentence that takes up the last turn.
    tied = [opening] + [s for s in own[1:3] if s.specifics & (direct | later)]
    added = {w for s in tied for w in s.vocabulary} - prompt.vocabulary
    score = (0.05 + 0.95 * saturate(evidence, 1)) * (0.2 + 0.8 * saturate(len(added), 2))
    score *= 1 - share(text.ngrams(5), prompt.ngrams(5))
    return score, f"opens {opening[:70]!r}; fitting move: {fits}; picks up {sorted(direct | later)[:5]}"
