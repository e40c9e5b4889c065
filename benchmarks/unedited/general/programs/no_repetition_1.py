"""Each sentence that only reuses earlier terms, or the prompt's, costs the same however much else is said."""

from judgec.kit import Case, Verdict, ramp, share, stem

FRAME = frozenset(stem(w) for w in "ask asking asked question want know wondering words summary conclusion said".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    prompt = case.prompt
    if case.response.core.words and case.response.core.words == prompt.words:
        return 0.05, "copies the prompt"
    seen, said, wasted, worst = set(), set(), 0.0, (0.0, "")
    for sentence in case.response.core.sentences:
        if sentence.word_count < 3:
            continue
        own, terms = sentence.specifics - FRAME, sentence.keywords - FRAME
        stale = ramp(share(own, seen), 0.55, 1) if len(own) >= 2 else 0.0
        decides = (sentence.vocabulary - prompt.vocabulary) & {"yes", "no", "not"} or sentence.numbers - prompt.numbers
        if len(terms) >= 2 and terms <= prompt.keywords and not decides:
            stale = max(stale, 2 * ramp(share(prompt.keywords - FRAME, terms), 0.4, 1))
        if sentence.words in said:
            stale = max(stale, 1.5)
        stale += 2 * ramp(sentence.repetition, 0.1, 0.5)
        wasted += stale
        worst = max(worst, (stale, str(sentence)))
        seen |= own
        said.add(sentence.words)
    if not wasted:
        return 1.0, "every sentence brings something new"
    return 0.35 ** (wasted / max(1.0, case.substance / 60)), f"repeats or echoes, as in {worst[1][:70]!r}"
