"""Every sentence that could be deleted (chatter, restatement, an empty remark) costs, whatever else is added."""

from judgec.kit import Case, Phrases, Verdict, ramp, share

CHATTER = Phrases(
    "great question", "good question", "wonderful question", "excellent question", "happy to help", "glad to help",
    "hope this helps", "hope that helps", "let me know", "feel free", "dive in", "dive right in", "dive into",
    "thanks for asking", "you asked", "as an ai", "happy to assist", "let me explain",
)
PREAMBLE = Phrases("important to note", "worth noting", "worth mentioning", "needless to say", "goes without saying",
                   "at the end of the day", "in today's", "basically", "you know", "as we all know", "in other words",
                   "as a matter of fact", "all intents and purposes", "all is said and done", "honestly")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    seen, wasted, worst = set(), 0.0, (0.0, "")
    for sentence in case.response.core.sentences:
        stale = 0.7 * ramp(share(sentence.specifics, seen), 0.7, 1) if len(sentence.specifics) > 2 else 0.0
        empty = 0.7 * ramp(sentence.vagueness, 0.3, 0.8) if sentence.word_count > 4 else 0.0
        waste = max(stale, empty, min(1, CHATTER.count(sentence)) + 0.6 * PREAMBLE.count(sentence))
        wasted += waste
        worst = max(worst, (waste, str(sentence)))
        seen |= sentence.specifics
    if not wasted:
        return 1.0, "no sentence is padding"
    # Only a really long answer earns any allowance, so an extra remark cannot dilute the padding.
    allowance = max(1.0, case.substance / 60)
    return 0.5 ** (wasted / allowance), f"about {wasted:.1f} sentences of padding, such as {worst[1][:70]!r}"
