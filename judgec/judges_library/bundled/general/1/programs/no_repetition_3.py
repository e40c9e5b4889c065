"""No stretch of the response merely recycles its own recent content words or those of the prompt."""

from judgec.kit import Case, Text, Verdict, ramp, saturate, share

WINDOW = 40
SPAN = 6
FRAMING = Text("want ask asking asked question wonder know like request understand answer").keywords


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english or not case.prompt.is_english:
        return None
    text = case.response.core
    terms = [term for term in text.stems if term in text.specifics]
    last, again = {}, []
    for index, term in enumerate(terms):
        again.append(term in last and index - last[term] <= WINDOW)
        last[term] = index
    # The worst stretch sets the score, so that added text cannot dilute a repeat or an echo.
    span = max(SPAN, len(terms) // 8)
    peak, start = max((sum(again[at:at + span]) / span, at) for at in range(max(1, len(terms) - span + 1)))
    statements = [s.keywords - FRAMING for s in text.sentences if len(s.keywords - FRAMING) > 1 and not s.endswith(":")]
    duplicates = len(statements) - len(set(statements))
    echoed = max((share(words, case.prompt.keywords) * share(case.prompt.keywords, words) ** 0.3 for words in statements), default=0.0)
    code = Text(" ".join(block.code for block in case.response.code_blocks))
    new = (case.answer.specifics | code.specifics) - case.prompt.keywords - FRAMING
    score = ramp(peak, 1.05, 0.1) * 0.4 ** duplicates * (0.08 + 0.92 * ramp(echoed, 0.95, 0.55))
    score *= 0.1 + 0.9 * saturate(len(new), 0.4)
    return score, f"{peak:.0%} recycled in {terms[start:start + SPAN]}; {duplicates} duplicates; closest echo {echoed:.0%}"
