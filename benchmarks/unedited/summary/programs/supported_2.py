"""Neighbouring content words in the summary stand together, in the same order, in a source sentence."""

from judgec.kit import Case, Verdict, saturate


def pairs(text, reach):
    found = set()
    for sentence in text.sentences:
        stems = sentence.stems
        for index, first in enumerate(stems):
            found.update((first, second) for second in stems[index + 1:index + 1 + reach] if first != second)
    return found


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty response"
    if not source or not source.is_english:
        return None
    claimed, known = pairs(summary, 2), pairs(source, 8)
    if not claimed:
        return 0.0, "no statement to check"
    kept = claimed & known
    swapped = {pair for pair in claimed - known if pair[::-1] in known}
    invented = {pair for pair in claimed - known if not source.keywords.issuperset(pair)}
    joined = claimed - kept - swapped - invented
    faults = 2 * len(swapped) + len(invented) + 0.6 * len(joined)
    score = len(kept) / (len(kept) + faults) * saturate(len(kept), 1.5)
    return score, f"reversed: {sorted(swapped)[:3]}; not linked in the source: {sorted(invented | joined)[:3]}"
