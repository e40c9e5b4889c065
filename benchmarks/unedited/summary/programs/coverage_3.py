"""Keeps the linked facts of the source's lead, along with its recurring themes."""

from collections import Counter

from judgec.kit import Case, Verdict, saturate, share


def links(sentences):
    found = set()
    for sentence in sentences:
        if sentence.word_count >= 10 and len(sentence.stems) > 0.92 * sentence.word_count:
            continue  # A heap of keywords links nothing.
        stems = [word for word in sentence.stems if word in sentence.specifics]
        for gap in (1, 2, 3):
            found.update(tuple(sorted(pair)) for pair in zip(stems, stems[gap:]) if pair[0] != pair[1])
    return found


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty response"
    sentences = [sentence for sentence in source.sentences if len(sentence.specifics) >= 2]
    if not sentences:
        return None
    lead = links(sentences[:max(2, min(5, (len(sentences) + 1) // 2))])
    kept = lead & links(summary.sentences)
    counts = Counter(word for word in source.stems if word in source.specifics)
    themes = {word for word, count in counts.most_common(10) if count > 1} or sentences[0].specifics
    facts = saturate(len(kept), max(1, min(10, len(lead) / 8)))
    score = facts * (0.5 + 0.5 * share(themes, summary.keywords))
    return score, f"keeps {len(kept)} of {len(lead)} lead links; themes missed: {sorted(themes - summary.keywords)[:5]}"
