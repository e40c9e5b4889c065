"""Details count only in passages that are tied to the prompt, and count most when they come early."""

import re
from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, share, stem, why_not_english

TASK = frozenset(stem(w) for w in "write give given create explain describe list provide tell make generate please following using name suggest help need want example sentence word find best good way know".split())
TURN = re.compile(r"^[#* ]*(?:Instruction|Human|User|Question|Input|Q) ?\d*\**:|\|Human\|>|</s>", re.M)
SEAM = re.compile(r"(?<=[a-z0-9)\"\u201d][.!?])(?=[A-Z][a-z]*[ ,'\u2019]|#include)")


def roots(keys):
    return frozenset(k[:5] for k in keys)


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    unreadable = "the row has no prompt" if prompt.is_blank else why_not_english(prompt, "prompt") or why_not_english(text)
    if unreadable:
        return cannot_tell(unreadable)
    subject = roots((prompt.specifics - TASK) or prompt.specifics)
    turn = TURN.search(text, 4)
    reply = Text(text[:turn.start()]) if turn else text
    seen, thread, credit, position, trust = set(prompt.keywords), set(subject), 0.0, 0, 1.0
    for index, part in enumerate(SEAM.split(reply.prose)[:40]):
        passage = Text(part).core
        keys = roots(passage.specifics)
        tie = ramp(share(subject, keys), 0, 0.5) if subject else 0.7
        if index == 0:
            trust = max(0.25 + 0.75 * tie, 0.85 * ramp(passage.word_count, 40, 10))
        else:
            trust *= max(tie * tie, ramp(share(keys, thread), 0.12, 0.35), 0.8 * (len(keys) < 4))
        for sentence in passage.sentences:
            asks = sentence.endswith("?") and "question" not in prompt.lowered
            new = (sentence.specifics & case.answer.specifics) - seen
            linked = 1.0 if position == 0 or roots(sentence.specifics) & thread else 0.6
            if not asks and not (len(reply.headings) > 8 and sentence in reply.headings):
                credit += trust * linked * min(len(new), 14) * ramp(sentence.vagueness, 0.75, 0.3) / (1 + position / 150)
            elif asks and position > 20 and not roots(sentence.specifics) & subject:
                trust *= 0.5
            seen |= sentence.specifics
            thread |= roots(sentence.specifics) if trust > 0.5 else frozenset()
            position += sentence.word_count
    code = {k for block in reply.code_blocks for k in Text(block.code).keywords}
    credit += min(25, len(code)) * (0.7 if roots(code) & subject else 0.2)
    credit = min(credit, case.substance) * (1 - 0.5 * ramp(reply.repetition, 0.2, 0.8))
    return saturate(credit, 14), f"{credit:.1f} details tied to the prompt in {reply[:50]!r}; trust in the last passage {trust:.2f}"
