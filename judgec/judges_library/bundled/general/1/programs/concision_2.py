"""A high share of the words carry new, specific information on the subject, in real sentences."""

from judgec.kit import Case, Phrases, Text, Verdict, ramp, saturate

CHATTER = Phrases("great question", "good question", "happy to", "hope this", "hope that", "feel free", "let me",
                  "for asking", "worth noting", "important to note", "further ado", "end of the day", "in today's")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    code = Text(" ".join(block.code for block in case.response.code_blocks))
    items = {item.words for item in case.response.bullets}
    useful, loose = set(code.specifics), set()
    for at, s in enumerate(case.answer.sentences):
        heap = s.word_count >= 4 and s[-1].isalnum() and len(s.stems) > 0.65 * s.word_count and s.words not in items
        if heap or CHATTER.count(s):
            continue
        if not at or s.words in items or s.quantities or s.names or s.specifics & useful or s.specifics & case.prompt.specifics:
            useful |= s.specifics
        else:
            loose |= s.specifics
    new = useful - case.prompt.keywords
    # Sentences with no visible tie to the subject can only add to substance that is already there.
    amount = len(new) + min(len(loose - useful), 0.35 * len(new))
    words = max(1, case.response.plain.word_count + len(code.vocabulary))
    # Longer texts reuse their terms, so less is expected of each word.
    density = (amount + 0.5 * len(useful - new)) / words**0.88
    score = ramp(density, 0.03, 0.75) * (0.4 + 0.6 * saturate(len(new), 1.5))
    return score, f"{len(new)} new terms on the subject in {words} words; chatter: {list(CHATTER.found(case.response))[:3]}"
