"""Each sentence rests on one or two source sentences, and neither adds nor drops a negation."""

from judgec.kit import Case, Verdict, closest_sentence, is_negated, share, stem

NEGATIONS = frozenset(("not", "no", "never", "cannot", "without"))


def denied(sentence):
    words = sentence.words
    after = {stem(w) for i, word in enumerate(words) if word in NEGATIONS or word.endswith("n't") for w in words[i + 1:i + 3]}
    return after & sentence.keywords


def support(claim, source):
    match = closest_sentence(claim, source)
    if match is None:
        return 0.0
    rest = claim.keywords - match.keywords
    second = max((len(rest & s.keywords) for s in source.sentences), default=0)
    local = (len(claim.keywords & match.keywords) + 0.8 * second) / len(claim.keywords)
    score = 0.6 * local + 0.4 * share(claim.keywords, source.keywords)
    dropped = denied(match) & claim.keywords and not is_negated(claim)
    added = (denied(claim) & match.keywords) and not is_negated(match)
    return score * (0.3 if dropped or added else 1.0)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank or not case.source.is_english or not case.response.is_english:
        return None
    scored = sorted({(support(s, case.source), str(s)) for s in case.response.plain.sentences if s.keywords and not s.endswith(":")})
    if not scored:
        return 1.0, "makes no claims"
    mean = sum(score for score, _ in scored) / len(scored)
    return (mean + scored[0][0]) / 2, f"least supported: {scored[0][1][:120]!r}"
