"""No fact, taken as a pair of nearby content words in either order, is stated a second time."""

from judgec.kit import Case, Verdict, saturate, stem

REACH = 3


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    text = case.response.plain
    names = {stem(name) for name in text.names}
    last, again, offset = {}, [], 0
    for sentence in text.sentences:
        stems = sentence.stems
        for i, first in enumerate(stems):
            for j in range(i + 1, min(len(stems), i + 1 + REACH)):
                second = stems[j]
                if first == second or (first in names and second in names):
                    continue
                pair = (min(first, second), max(first, second))
                # It is only a second statement if it starts after the first one ended.
                if pair in last and last[pair] < offset + i:
                    again.append(pair)
                    last[pair] = offset + j
                last.setdefault(pair, offset + j)
        offset += len(stems)
    spoken = [s.words for s in text.sentences if s.words]
    copies = len(spoken) - len(set(spoken))
    if not again and not copies:
        return 1.0, "no fact is stated twice"
    score = 1 - saturate(len(again) + 3 * copies, 2 + min(offset, 150) / 25)
    return score, f"{copies} copied sentences; said again: {[' + '.join(pair) for pair in again[:5]]}"
