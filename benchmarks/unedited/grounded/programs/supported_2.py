"""Finds invented stretches: runs of content words, names and numbers that the source never gives."""

from itertools import groupby

from judgec.kit import Case, Verdict, saturate


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source:
        return None
    known, runs = source.keywords | case.prompt.keywords, []
    for sentence in text.sentences:
        content = [word for word in sentence.stems if word in sentence.specifics]
        runs.extend(list(run) for found, run in groupby(content, lambda word: word in known) if not found)
    # A lone new word is usually paraphrase; several in a row are a new claim.
    cost = sum(len(run) - 0.75 for run in runs)
    numbers = sorted(text.numbers - source.numbers - case.prompt.numbers)
    names = sorted(name for name in text.names if name not in source.lowered and name not in case.prompt.lowered)
    cost += 3 * len(numbers) + 1.5 * len(names)
    said = case.answer if case.context else text
    substance = saturate(len(said.specifics & source.keywords), 1.5)
    score = (1 - saturate(cost, 3.5)) * (0.15 + 0.85 * substance)
    return score, f"longest unsupported stretch: {max(runs, key=len, default=[])[:8]}; unsupported: {(numbers + names)[:5]}"
