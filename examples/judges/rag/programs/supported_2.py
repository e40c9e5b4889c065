"""The response brings in no names, numbers or terms that the passages lack, and denies nothing they say."""

import re

from judgec.kit import Case, Text, Verdict, closest_sentence, is_negated, overlap, saturate, stem

MARKER = re.compile(r"\[\d+\]")
FRAMING = frozenset(stem(w) for w in ("passage", "source", "according", "say", "state", "mention", "yes", "answer"))


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.context:
        return None
    source, reply = Text(MARKER.sub("", case.context)), case.response.core
    numbers = sorted(reply.numbers - source.numbers - case.prompt.numbers)
    names = sorted(n for n in reply.names if n not in source.lowered and n not in case.prompt.lowered)
    novel = sorted(reply.specifics - source.keywords - case.prompt.keywords - FRAMING)
    flipped = []
    for sentence in reply.sentences[:60]:
        nearest = closest_sentence(sentence, source)
        if nearest is not None and overlap(sentence.keywords, nearest.keywords) > 0.6:
            if is_negated(sentence) != is_negated(nearest):
                flipped.append(sentence[:80])
    backed = len(case.answer.specifics & source.keywords)
    precision = 1 - len(novel) / max(1, len(reply.specifics))
    score = (0.4 + 0.6 * saturate(backed, 2)) * precision ** 2
    score *= 0.4 ** (len(numbers) + len(flipped)) * 0.7 ** len(names)
    return score, f"unsupported: {(numbers + names + novel)[:6]}; reversed: {flipped[:1]}"
