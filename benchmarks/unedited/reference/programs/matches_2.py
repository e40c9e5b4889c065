"""A sentence of the response's own gives the reference's answer and names no rival candidates beside it."""

from judgec.kit import Case, Verdict, is_negated, share, stem


def judge(case: Case) -> Verdict:
    text, reference, prompt = case.response.plain or case.response, case.reference, case.prompt
    if not text.words:
        return 0.0, "empty response"
    if not reference.words:
        return None
    # Echoes and keyword heaps earn nothing, but a bare choice may repeat one of the prompt's options.
    own = [s for s in case.answer.sentences if s.lowered not in prompt.lowered and (s.word_count < 10 or s.endswith((".", "!")) or len(s.stems) < 0.75 * s.word_count)]
    figures = reference.numbers - prompt.numbers
    wanted = reference.keywords - prompt.keywords or reference.keywords
    given, options = reference.lowered + " " + prompt.lowered, []
    for sentence in text.lines if text.word_count <= 6 else own:
        if figures:
            match = share(figures, sentence.numbers)
            rivals = {f"{number:g}" for number in sentence.numbers - reference.numbers - prompt.numbers}
        else:
            match = share(wanted, sentence.keywords) if wanted else share(reference.vocabulary, sentence.vocabulary)
            rivals = {name for name in sentence.names if name not in given and stem(name) not in wanted}
        weight = 1.5 if "or" in sentence.vocabulary - reference.vocabulary else 0.2
        denied = is_negated(sentence) and not is_negated(reference)
        value = match / (1 + weight * len(rivals)) * (0.35 if denied or sentence.endswith("?") else 1)
        if match:
            options.append((value, sentence, sorted(rivals)))
    if not options:
        return 0.0, f"never gives {reference[:80]!r}"
    score, quote, rivals = max(options)
    second_thoughts = sum(s.words[:1] in (("or",), ("alternatively",), ("maybe",), ("perhaps",)) for s in text.sentences)
    return score * 0.5 ** second_thoughts, f"answers {quote[:100]!r}; rivals: {rivals[:4]}"
