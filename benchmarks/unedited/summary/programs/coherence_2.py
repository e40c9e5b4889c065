"""Among the summary's own sentences about the source, the first stands alone and none closes early."""

from judgec.kit import Case, Phrases, Verdict, ramp, share

BACKWARD = frozenset("however finally then also but and so therefore meanwhile later afterwards instead moreover furthermore additionally consequently nevertheless both these those".split())
PRONOUNS = frozenset("he she they his her their them him".split())
SEQUELS = Phrases("as a result", "in addition", "in response", "after that", "were then", "was then", "in conclusion")
CLOSERS = ("finally", "lastly", "in conclusion", "in the end")


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty response"
    if not source or not summary.is_english:
        return None
    # Headings, asides and a pasted prompt are not the summary, so they cannot stand in for its opening.
    echo = set(case.prompt.core.sentences)
    echoed = echo.issubset(summary.sentences)
    body = [s for s in summary.sentences if s.word_count >= 3 and share(s.specifics, source.keywords) >= 0.3]
    sentences = [s for s in body if not s.endswith(":") and not (echoed and s in echo)]
    if not sentences:
        return 0.0, "no sentences of its own about the source"
    first, faults = sentences[0], []
    if first.words[0] in BACKWARD or SEQUELS.count(" ".join(first.words[:5])):
        faults.append((1.5, f"opens in mid-story: {first[:50]!r}"))
    if PRONOUNS.intersection(first.words[:2]):
        faults.append((1.5, f"pronoun before its subject: {first[:50]!r}"))
    faults.extend((0.7, f"closes early: {s[:50]!r}") for s in sentences[:-2] if s.lowered.startswith(CLOSERS))
    short = sum(s.word_count <= 5 for s in sentences)
    if short > 1:
        faults.append((2 * short / len(sentences), f"{short} clipped sentences"))
    lead = {word for s in source.sentences[:2] for word in s.keywords}
    scene = 0.55 + 0.45 * share(first.specifics, lead)
    substance = ramp(len({word for s in sentences for word in s.specifics} & source.keywords), 0, 6)
    score = 0.5 ** sum(weight for weight, _ in faults) * scene * substance * (1 - summary.repetition)
    return score, "; ".join(why for _, why in faults[:3]) or f"opens with {first[:60]!r}"
