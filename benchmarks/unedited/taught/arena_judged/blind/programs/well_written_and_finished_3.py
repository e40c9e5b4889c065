"""An editor would keep nearly all of it: little is boilerplate, restatement, debris, a fragment or empty wording."""

import re

from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, share, why_not_english

CHATTER = Phrases("as an ai", "language model", "hope this helps", "hope that helps", "let me know if", "feel free to ask",
                  "great question", "i apologize", "it is important to note", "it's important to note", "it is worth", "it's worth noting")
DEBRIS = re.compile(r"</s>|<(?:unk|pad|eos)>|\|\w+\|>|\ufffd|&nbsp;|,,|\b(?:Human|Assistant):|\b(the|an|and|of|to|then) \1\b")
OPEN_END = re.compile(r"\b(?:the|a|an|and|or|but|of|while|because)\s*$")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(text):
        return cannot_tell(why_not_english(text))
    # Only the body is weighed, so citations and decoration can neither dilute a fault nor hide a broken ending.
    body = text.core
    unfinished = text.is_cut_off or any(not b.closed for b in text.code_blocks) or (not text.code_blocks and body.is_cut_off)
    debris = [m.group(0) for m in DEBRIS.finditer(text.prose) if m.group(0) not in case.prompt]
    seen, written = set(), set()
    total = float(sum(len(b.code.split()) for b in text.code_blocks))
    struck, worst, example = 0.0, 0.0, ""
    for sentence in body.sentences:
        size = sentence.word_count
        spoiled = size >= 4 and (sentence.words in written or OPEN_END.search(sentence))
        restated = ramp(share(sentence.keywords, seen), 0.5, 1.0) if len(sentence.keywords) >= 4 else 0.0
        looped = ramp(len(set(sentence.stems)) / len(sentence.stems), 0.8, 0.4) if len(sentence.stems) >= 6 else 0.0
        wordy = 0.35 * ramp(sentence.vagueness, 0.05, 0.6) + 0.25 * ramp(size, 20, 60)
        cut = 1.0 if spoiled else max(0.6 * restated, looped, wordy, 0.7 if CHATTER.found(sentence) else 0.0)
        seen.update(sentence.keywords)
        written.add(sentence.words)
        total, struck = total + size, struck + cut * size
        worst, example = max((worst, example), (cut, sentence[:70]))
    lost = struck / max(total, 1.0)
    score = (1 - 0.9 * ramp(lost, 0.0, 0.7)) * (1 - 0.45 * worst ** 3) * (0.4 if unfinished else 1.0) * 0.5 ** min(len(debris), 3)
    return score, f"an editor would strike {lost:.0%}, first of all {example!r}; debris: {debris[:3]}; cut off: {unfinished}"
