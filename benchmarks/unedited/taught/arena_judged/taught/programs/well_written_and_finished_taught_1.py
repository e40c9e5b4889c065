"""The response has no marks of a botched text: echo, loops, a broken ending, debris, loose code or a canned disclaimer."""

import re

from judgec.kit import Case, Phrases, Verdict, cannot_tell, contradictions, ramp, share, why_not_english

CANNED = Phrases("as an ai", "as a language model", "ai language model", "as an artificial intelligence", "my knowledge base",
                 "i do not have the ability", "i don't have the ability", "i don't have personal", "i do not have personal")
VERSE = Phrases("song", "lyrics", "poem", "rap", "shanty", "ballad", "chorus")
DEBRIS = re.compile(r"</s>|<(?:unk|pad|eos)>|\|\w+\|>|\ufffd|&nbsp;|\\['_]|,,|\n{4,}|(?m:^#*\s*(?:Human|Assistant|USER|ASSISTANT):)")
STUTTER = re.compile(r"\b(the|an|and|of|to|is|in|then) \1\b")
LOOSE_CODE = re.compile(r"(?m)^\s*(?:def \w+\(|import \w+$|for \w+ in .*:$|#include|print\(|function \w+\(|public \w+ )")
HANGING = frozenset("the a an and or but of because while than their your its".split())


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    if not text.is_english or (text.word_count > 40 and why_not_english(text)):
        return cannot_tell(why_not_english(text) or "the response is not in English")
    body = text.core
    long_ones = [s.words for s in body.sentences if s.word_count >= 5]
    repeats = len(long_ones) - len(set(long_ones))
    looped = max((s.repetition for s in body.sentences if s.word_count >= 12), default=0.0)
    broken = any(p.word_count >= 6 and p[-1:].isalnum() and not p.startswith("#")
                 and (p.words[-1] in HANGING or (len(p.lines) == 1 and not p.bullets and p.word_count >= 14 and p.is_cut_off))
                 for p in text.paragraphs)
    debris = [d for d in DEBRIS.findall(text.prose if not text.code_blocks else text.prose.replace("\n\n", "\n")) if d not in prompt]
    echo = share(body.ngrams(4), prompt.ngrams(4)) if body.word_count >= 6 else 0.0
    faults = {
        "breaks off": 1.0 * bool(text.is_cut_off or broken or any(not b.closed for b in text.code_blocks)),
        "repeats sentences": 0.02 * min(repeats, 10) if VERSE.found(prompt) else 0.45 * min(repeats, 4),
        "loops": 1.3 * ramp(looped, 0.15, 0.5),
        "debris": 0.55 * min(len(debris), 3),
        "stutters": 0.4 * min(len(STUTTER.findall(body)), 4),
        "echoes the prompt": 1.3 * ramp(echo, 0.35, 1.0),
        "canned disclaimer": 0.45 * bool(CANNED.found(body)),
        "code run into the prose": 0.35 * bool(not text.code_blocks and LOOSE_CODE.search(text)),
        "contradicts itself": 0.2 * bool(not VERSE.found(prompt) and contradictions(body)),
        "starts in mid-sentence": 0.25 * (body.word_count > 12 and text.lstrip()[:1].islower()),
        "wordy": 0.15 * ramp(body.sentence_load, 20, 70) + 0.15 * ramp(body.vagueness, 0.1, 0.55),
    }
    named = [name for name, cost in faults.items() if cost >= 0.15]
    return 0.4 ** sum(faults.values()), f"faults: {named}; debris: {debris[:3]}; ends {text[-30:]!r}"
