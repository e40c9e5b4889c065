"""Every passage is finished, and the response does not repeat itself or hold leaked tokens or stutters."""

import re

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english

STRAY = re.compile(r"</s>|<(?:unk|pad|eos|bos)>|<\s?\|\w+\|>|\[/?INST\]|\ufffd|&nbsp;|(?m:^#*\s*(?:Human|Assistant|USER|ASSISTANT):)")
STUTTER = re.compile(r"\b([a-z]{2,}) \1\b")
DOUBLES = frozenset(("had", "that", "very", "ha", "no", "so", "la", "bye"))
HANGING = frozenset("the a an and or but of because while which than their your its".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    problem = why_not_english(text)
    if problem:
        return cannot_tell(problem)
    stray = [s for s in STRAY.findall(text.prose) if s not in case.prompt]
    stutters = [w for w in STUTTER.findall(text.prose) if w not in DOUBLES]
    # Faults are found passage by passage, so that text added afterwards neither hides nor dilutes them.
    broken = [p for p in text.paragraphs if p.word_count >= 6 and p[-1:].isalnum() and not p.startswith("#")
              and (p.words[-1] in HANGING or (len(p.lines) == 1 and not p.bullets and p.word_count >= 12 and p.is_cut_off))]
    cut = text.is_cut_off or bool(broken) or any(not b.closed for b in text.code_blocks)
    local = max((p.plain.repetition for p in text.paragraphs if p.word_count >= 20), default=0.0)
    repetition = max(text.plain.repetition, 0.85 * local)
    score = 1 - 0.92 * ramp(repetition, 0.0, 0.5)
    score *= 0.3 if cut else 1.0
    score *= 0.35 ** min(len(stray), 3) * 0.7 ** min(len(stutters), 5)
    score *= 1 - 0.15 * ramp(text.core.sentence_load, 18, 70)
    score *= 1 - 0.2 * ramp(text.core.vagueness, 0.1, 0.5)
    ending = f"breaks off at {(broken[0] if broken else text)[-30:]!r}" if cut else "finished"
    return score, f"{ending}; {repetition:.0%} repeated; stray: {stray[:3]}; doubled words: {stutters[:3]}"
