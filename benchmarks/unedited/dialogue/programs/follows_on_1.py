"""The response's own sentences take up the last turn, more than earlier turns or unrelated matter."""

from judgec.kit import Case, Verdict, saturate, share


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    turns = case.prompt.lines
    if not turns:
        return None
    own = [s for s in case.answer.sentences if s.words and s.lowered not in case.prompt.lowered]
    if not own:
        return 0.0, "only echoes the conversation"
    last = {k for k in turns[-1].keywords if len(k) > 1}
    earlier = {k for k in case.prompt.keywords if len(k) > 1} - last
    # A bare last turn, such as "Really?", leaves the earlier topic open.
    bare = len(last) < 2
    topic = last | earlier if bare else last
    content = {k for s in own for k in s.specifics}
    taken, stale = content & last, content & earlier
    link = saturate(len(taken) + (0.6 if bare else 0.15) * min(len(stale), 2), 0.8)
    if not bare:
        link *= 1 - 0.4 * len(stale) / (len(stale) + len(taken) + 1)
    # Only sentences on the topic can earn credit for adding something.
    tied = [s for s in own if s.specifics & topic]
    added = {w for s in tied for w in s.vocabulary} - case.prompt.vocabulary
    focus = sum(s.word_count for s in tied) / sum(s.word_count for s in own)
    score = 0.05 * saturate(len(stale), 1) + 0.95 * link * (0.3 + 0.7 * saturate(len(added), 1)) * (0.5 + 0.5 * focus)
    score *= (1 - text.repetition) * (1 - share(text.ngrams(5), case.prompt.ngrams(5)))
    return score, f"from the last turn: {sorted(taken)[:5]}; from earlier turns: {sorted(stale)[:5]}; {focus:.0%} on topic"
