"""Each sentence picks up someone or something that the story has already introduced."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english

PRONOUNS = frozenset({"he", "she", "they", "it", "his", "her", "their", "its", "him", "them", "i", "we", "my", "our"})


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    if why := why_not_english(case.response):
        return cannot_tell(why)
    sentences = [s for s in case.answer.sentences if s.specifics]
    if len(sentences) < 2:
        return 0.0, "too short to have a thread"
    last_seen, links, breaks = {}, [], []
    for index, sentence in enumerate(sentences):
        if index:
            recalled = sum(
                1.0 if index - last_seen[k] <= 4 else 0.4 for k in sorted(sentence.specifics) if k in last_seen
            )
            pronoun = 0.6 if set(sentence.words[:3]) & PRONOUNS else 0.0
            link = saturate(recalled + pronoun, 0.5)
            newcomers = [
                n for n in sentence.names if not any(n in s.lowered for s in sentences[max(0, index - 8) : index])
            ]
            link *= 0.75 ** len(newcomers)
            links.append(link)
            if link < 0.3:
                breaks.append(sentence[:50])
        for keyword in sentence.specifics:
            last_seen[keyword] = index
    cohesion = sum(links) / len(links)
    score = ramp(cohesion, 0.05, 0.9) * (0.6 + 0.4 * ramp(len(links), 0, 2)) * (1 - case.response.repetition)
    return score, f"cohesion {cohesion:.2f}; breaks at: {breaks[:3]}"
