"""The response has no loops, broken-off sentences, empty list items, leaked markers, padding or broken punctuation."""

import re

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english

STRAY = re.compile(r"</s>|<(?:unk|pad|no ?output|no ?input)>|<\|\w+\|>|\[/?inst\]|\ufffd|@{3,}|(?:^|\n|## )(?:instruction|input|output|response):")
EMPTY_ITEM = re.compile(r"(?m)^[ \t]*(?:\d{1,2}[.)]|[-*•])[ \t]*$")
STUTTER = re.compile(r"\b([a-z]{2,}(?: [a-z]+){0,2}) \1\b")
BROKEN = re.compile(r",,|;;|[a-z] [,;] |[a-z] \.\.? |(?<!\.)\.\.(?![./])")
BREAK = re.compile(  # a sentence left hanging, at the end or with other text joined on
    r"\b(?:the|an|and|or|because|your|their)[ .]*(?:\n\n|\n(?=[A-Z])|\s*\Z)|\b(?:a|to|of|with|from) *(?:\n\n|\s*\Z)"
    r"|\b(?:the|a|an|to|of|your) +(?:It|This|There|These|Therefore|However|Moreover|Please|Note|We|In)\b"
    r"|(?:\b[a-z]+ ){5}(?:the|a|to) [A-Z][a-z]+ (?:are|is|tend|can|should) "
)


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(response)
    if foreign:
        return cannot_tell(foreign)
    prose = response.prose.lower()
    stray = STRAY.findall(prose)
    empty = EMPTY_ITEM.findall(prose) if len(response.lines) > 1 else []
    stutters = [word for word in STUTTER.findall(prose) if word not in ("had", "that", "very", "ha")]
    broken = BROKEN.findall(prose)
    cut = response.is_cut_off or bool(BREAK.search(response.core))
    padding = max((ramp(part.vagueness, 0.35, 0.8) for part in response.core.sentences if part.word_count > 6), default=0.0)
    score = 0.4 ** min(len(stray), 3) * 0.55 ** min(len(empty), 3) * 0.7 ** min(len(stutters), 4) * 0.75 ** min(len(broken), 4)
    score *= (0.05 + 0.95 * ramp(response.repetition, 0.55, 0.02)) * (0.45 if cut else 1.0) * (1 - 0.2 * padding)
    return score, (f"repetition {response.repetition:.0%}; broken off: {cut}; stray {stray[:3]}; padding {padding:.1f}; "
                   f"{len(empty)} empty items; stutters {stutters[:3]}; punctuation {broken[:3]}")
