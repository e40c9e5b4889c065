"""Every sentence earns its place by adding specifics on the subject rather than talking about the conversation."""

from judgec.kit import Case, Text, Verdict, ramp, saturate

SOCIAL = Text("question ask hope help happy glad thanks thank feel free welcome great wonderful note noting worth important "
              "consider dive explore ado today world course basically actually know luck anything assist").keywords


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    social = SOCIAL - case.prompt.keywords
    size = len(Text(" ".join(block.code for block in case.response.code_blocks)).vocabulary)
    items = {item.words for item in case.response.bullets}
    seen, marks, tied, loose = set(case.prompt.keywords), [], float(size), 0.0
    for at, s in enumerate(s for s in case.response.core.sentences if s.words):
        fresh = (s.specifics & case.answer.specifics) - seen - social
        chat = sum(term in social for term in s.stems) / max(1, len(s.stems))
        worth = ramp(len(fresh) / s.word_count, 0.0, 0.3) ** 0.6 * ramp(chat, 0.55, 0.08) * ramp(s.vagueness, 0.9, 0.15)
        if not at or s.words in items or s.quantities or s.names or (s.specifics - social) & seen:
            tied += worth * s.word_count
            seen |= s.specifics
        else:
            loose += worth * s.word_count
        marks.append((worth, s))
    # Sentences with no visible tie to the subject are trusted only as far as the rest is useful.
    total = max(1, sum(s.word_count for _, s in marks) + size)
    trust = 0.7 * tied / max(1.0, total - loose)
    kept = (tied + trust * loose) / total
    substance = saturate(len((seen & case.answer.specifics) - case.prompt.keywords - social) + size, 1.5)
    reason = f"{kept:.0%} of the text is useful" + (f"; emptiest: {min(marks)[1][:80]!r}" if marks else "")
    return kept * (0.5 + 0.5 * substance), reason
