"""Little of the response is wasted on loops, debris, unconnected asides or a broken ending."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, why_not_english

LEAK = re.compile(r"</s>|<\s?\|\w+\|>|<unk>|\[/?INST\]|</div>|&nbsp;|\[object Object\]|### ?(?:Human|Assistant|Instruction)")
OPEN_END = re.compile(r"(?:\n\s*(?:\d+[.)]|[-*•])|[:,(])\s*$")
DOUBLED = re.compile(r"\b(?!had\b|that\b)([a-z]{2,}) \1\b")


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank or (response.core.is_blank and not response.code_blocks):
        return 0.0, "the response says nothing"
    if why_not_english(response):
        return cannot_tell(why_not_english(response))
    prose = Text(response.prose)
    words, seen, looped = prose.words, set(), set()
    for index in range(len(words) - 3):
        if words[index:index + 4] in seen:
            looped.update(range(index, index + 4))
        seen.add(words[index:index + 4])
    waste = (len(looped) + 3 * len(DOUBLED.findall(prose))) / max(12, len(words))
    leaks = [mark for mark in LEAK.findall(prose) if mark not in case.prompt]
    broken = response.is_cut_off or bool(OPEN_END.search(response[-60:]))
    score = (1 - 0.95 * ramp(waste, 0.02, 0.6)) * (0.3 if leaks else 1.0) * (0.4 if broken else 1.0)
    topic, asides = {term[:5] for term in case.prompt.specifics}, []
    for sentence in response.core.sentences:
        roots = {term[:5] for term in sentence.specifics}
        if sentence.word_count >= 5 and len(roots) < 7 and not roots & topic:
            asides.append(sentence)
        else:
            topic |= roots
    loose = sum(aside.word_count for aside in asides) / max(1, response.word_count)
    kept = 1.0 if response.code_blocks else case.answer.word_count / max(1, len(words))
    score *= (0.93 if asides else 1.0) * (1 - 0.55 * loose ** 2) * (0.5 + 0.5 * ramp(kept, 0.2, 1.0))
    score *= 1 - 0.2 * ramp(response.core.sentence_load, 22, 70) - 0.2 * ramp(response.core.vagueness, 0.15, 0.6)
    return score, f"{waste:.0%} repeats; debris {leaks[:2]}; asides {[a[:40] for a in asides[:2]]}; {'breaks off' if broken else 'finished'}"
