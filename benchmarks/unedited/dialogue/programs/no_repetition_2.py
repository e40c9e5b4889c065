"""No sentence restates an earlier sentence of the reply or the conversation, even in a different word order."""

from collections import Counter

from judgec.kit import Case, Verdict, overlap, ramp


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    history = [s for turn in case.prompt.lines for s in turn.sentences]
    sentences = history + list(case.response.plain.sentences)
    homes, repeats = {}, []
    for position, sentence in enumerate(sentences):
        terms = sentence.keywords or sentence.vocabulary
        if position >= len(history):
            near = Counter(place for term in sorted(terms) for place in homes.get(term, ())[-10:])
            likeness = 0.0
            for place, _ in near.most_common(3):
                earlier = sentences[place]
                likeness = max(likeness, 0.6 * overlap(terms, earlier.keywords or earlier.vocabulary)
                               + 0.4 * overlap(sentence.vocabulary, earlier.vocabulary))
            loops = max(0, sentence.word_count - 2 - len(sentence.ngrams(3)))
            amount = max(ramp(likeness, 0.2, 0.9) * ramp(sentence.word_count, 0, 4), ramp(loops, 0, 4))
            repeats.append((amount, str(sentence)))
        for term in terms:
            homes.setdefault(term, []).append(position)
    score = 1.0
    for amount, _ in repeats:
        score *= 1 - 0.9 * amount
    return score, f"closest to a repeat: {max(repeats)[1][:100]!r}" if score < 1 else "no sentence is restated"
