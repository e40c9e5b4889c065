"""The response brings in no names, figures or content of its own, and reverses no statement of the passages."""

from judgec.kit import Case, Verdict, closest_sentence, is_negated, overlap, saturate, stem

META = frozenset(stem(w) for w in (
    "yes", "passage", "passages", "according", "source", "context", "say", "state", "mention", "specify",
    "information", "provided", "given", "answer", "question"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.context.is_blank or not case.response.is_english:
        return None
    said, passages = case.response.core, case.context.core
    figures = sorted(said.numbers - passages.numbers - case.prompt.numbers)
    known = case.context.lowered + " " + case.prompt.lowered
    names = sorted(name for name in said.names if name.removesuffix("'s") not in known)
    novel = sorted(said.specifics - passages.keywords - case.prompt.keywords - META)
    flipped = []
    for claim in said.sentences:
        nearest = closest_sentence(claim, passages)
        if nearest and overlap(claim.keywords, nearest.keywords) >= 0.7 and is_negated(claim) != is_negated(nearest):
            flipped.append(claim[:80])
    # Faults are counted, not averaged, so true statements cannot dilute them.
    faults = 3 * len(figures) + 2 * len(names) + 0.5 * len(novel) + 5 * len(flipped)
    reason = f"new figures {figures[:3]}, names {names[:3]}, terms {novel[:5]}; reversed {flipped[:1]}"
    return 1 - saturate(faults, 3), reason
