"""Sentences are well-formed story sentences, with the worst of them weighing most."""

import re

from judgec.kit import Case, Phrases, Verdict, ramp

ODD = re.compile(r"[<>{}\[\]|\\#@^~=_&]|\s[,.;!?](?![.\d])|[,;]{2}")
META = Phrases("story", "prompt", "feedback", "changes", "reading", "edit", "revise", "answer", "response")
ADDRESS = Phrases("here's", "here is", "let me know", "hope you", "would you like", "thanks for", "feel free", "please")


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    seen, rated = set(), []
    for sentence in text.sentences:
        words = sentence.words
        if not words:
            continue
        value = 0.6 ** len(ODD.findall(sentence)) * ramp(sentence.repetition, 0.5, 0.0)
        value *= 0.7 ** sum(first == second for first, second in zip(words, words[1:]))
        value *= ramp(len(words), 130, 35)
        if len(words) > 3 and words in seen:
            value *= 0.2
        if META.found(sentence) and ADDRESS.found(sentence) and not any(q in sentence for q in '"“”'):
            value *= 0.1
        seen.add(words)
        rated.append((value, str(sentence)))
    if not rated:
        return 0.0, "no prose"
    worst, quote = min(rated)
    mean = sum(value for value, _ in rated) / len(rated)
    score = mean * (0.15 + 0.85 * worst) * ramp(case.answer.word_count, 0, 18) * (0.7 if text.is_cut_off else 1.0)
    return score, f"least clean sentence ({worst:.2f}): {quote[:90]!r}"
