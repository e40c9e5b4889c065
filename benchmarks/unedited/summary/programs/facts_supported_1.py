"""Each distinct name or number that the source lacks cuts the score, however many others are right."""

from judgec.kit import Case, Verdict, stem

LABELS = frozenset(("summary", "key", "points", "overview", "mr", "mrs", "ms", "dr", "i"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    source, text = case.source, case.response.plain
    if source.is_blank:
        return None
    names = []
    for name in sorted(text.names - LABELS):
        bare = name.removesuffix("'s")
        if bare not in source.lowered and stem(bare) not in source.keywords:
            names.append(name)
    numbers = sorted(text.numbers - source.numbers - case.prompt.numbers - {1.0})
    if not names and not numbers:
        return 1.0, "no name or number is foreign to the source"
    return 1 / (1 + len(names) + len(numbers)), f"not in the source: names {names[:5]}, numbers {numbers[:5]}"
