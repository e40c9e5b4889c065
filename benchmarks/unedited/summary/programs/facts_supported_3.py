"""Every name and number can be traced to a source sentence about the same thing."""

from judgec.kit import Case, Verdict, ramp, stem

LABELS = frozenset(("summary", "key", "points", "overview", "mr", "mrs", "ms", "dr", "i"))


def trace(claim, homes):
    if not homes:
        return 0.0
    shared = max(len(claim.keywords & home.keywords) for home in homes)
    return 0.7 + 0.3 * ramp(shared, 0, max(1, min(3, len(claim.keywords))))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank:
        return None
    passages = case.source.sentences
    credits = {}
    for claim in case.response.plain.sentences:
        checks = [(f"{n:g}", [s for s in passages if n in s.numbers]) for n in sorted(claim.numbers - {1.0})]
        for name in sorted(claim.names - LABELS):
            bare = name.removesuffix("'s")
            checks.append((bare, [s for s in passages if bare in s.lowered or stem(bare) in s.keywords]))
        for item, homes in checks:
            credits[item] = min(credits.get(item, 1.0), trace(claim, homes))
    faults = sum(1 - credit for credit in credits.values())
    doubtful = sorted((credit, item) for item, credit in credits.items() if credit < 1)
    return 0.45 ** faults, f"absent from the source or out of place: {[item for _, item in doubtful[:5]]}"
