"""The reply's own sentences take up the last turn's subject and add to it, rather than going back to older turns."""

from judgec.kit import Case, Verdict, saturate, share


def own_sentences(case):
    """Drops every echo of the conversation, however short. Picking a word out of a question is not an echo."""
    echoes = {s.words for turn in case.prompt.lines for s in (turn, *turn.sentences)}
    talk = f" {' '.join(case.prompt.words)} "
    return [s for s in case.answer.sentences
            if s.words and s.words not in echoes and (s.word_count < 3 or f" {' '.join(s.words)} " not in talk)]


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    turns = case.prompt.lines
    if not turns:
        return None
    last = turns[-1]
    # A turn such as "How about you?" borrows its subject from the one before.
    topic = last.specifics if len(last.specifics) >= 2 or len(turns) < 2 else last.specifics | turns[-2].specifics
    said = {term for s in own_sentences(case)[:3] for term in s.specifics}
    if not said:
        return 0.1, "says nothing of its own"
    taken = said & topic
    older = (said & case.prompt.specifics) - topic
    if not taken:
        return (0.2 if older else 0.1), f"takes up nothing from {last[-80:]!r}"
    uptake = saturate(min(len(taken), 3), 0.8) / saturate(3, 0.8)
    adds = 0.5 + 0.5 * min(1.0, 3 * (1 - share(said, case.prompt.specifics)))
    return 0.2 + 0.8 * uptake * adds * 0.92 ** len(older), f"takes up {sorted(taken)[:5]}"
