"""The response is a finished text of its own, free of slips in grammar, repeated lines, placeholders and stray markers."""

import re

from judgec.kit import Case, Verdict, cannot_tell, ramp, share, why_not_english

STUB = re.compile(r"\s*(?:\[[^\]\n\",]{1,60}\]|<[^>\n]{1,40}>|https?://\S+|n/a)[\s.]*")
STRAY = re.compile(r"</s>|<(?:unk|pad|no ?output|no ?input)>|<\|\w+\|>|\ufffd|(?:^|\n|## )(?:instruction|input|output|response):")
SLIP = re.compile(
    r"\b(?:would|could|should|must) of\b(?! course)|\b(?:he|she) (?:don't|are)\b|\b(?:we|they) (?:was|is|has|doesn't)\b"
    r"|\bi (?:is|has|are|not)\b|\bmore (?:better|easier|faster)\b|\b(?:dont|doesnt|didnt|isnt|alot)\b"
    r"|\b(?!had\b|that\b|very\b)([a-z]{2,}) \1\b"
)
CASING = re.compile(r"(?<= )i (?=[a-z]{2})|[a-z]{4}[.!?] [a-z]{2}|[a-z]{3}[.!?][A-Z][a-z]+ |[a-z] [,.] ")
EMPTY = re.compile(r"(?m)^[ \t]*(?:\d{1,2}[.)]|[-*•])[ \t]*$")
CODE = re.compile(r"[{}]|\w\(.*\)[:;]|\bSELECT\b|</\w+>")


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(response)
    if foreign:
        return cannot_tell(foreign)
    if STUB.fullmatch(response.lowered):
        return 0.1, f"only a placeholder: {response[:50]!r}"
    core = response.core
    is_code = bool(response.code_blocks or CODE.search(response))
    stray = [mark for mark in STRAY.findall(response.lowered) if not is_code or mark.startswith("<")]
    slips = [] if is_code else [match.group(0) for match in SLIP.finditer(core.lowered)] + CASING.findall(core)
    units = [part.words for part in core.sentences if part.word_count > 1]
    repeated = 1 - len(set(units)) / len(units) if units and not is_code else 0.0
    empty = len(EMPTY.findall(response)) if len(response.lines) > 1 else 0
    hanging = response.is_cut_off or response.rstrip().endswith((":", ","))
    lower = not is_code and core.word_count > 5 and core.lstrip()[:1].islower()
    echo = ramp(share(response.ngrams(4), case.prompt.ngrams(4)), 0.85, 1.0) * ramp(response.word_count, 5, 15)
    score = 0.5 ** min(len(stray), 3) * 0.82 ** min(len(slips), 4) * 0.7 ** min(empty, 3)
    score *= 1 - (0.45 if response.bullets else 0.75) * ramp(repeated, 0, 0.6)
    score *= 1 - (0.15 if response.bullets or is_code else 0.5) * ramp(response.repetition, 0.15, 0.7)
    score *= (1 - (0.2 + 0.35 * ramp(response.word_count, 80, 10)) * hanging) * (0.85 if lower else 1.0) * (1 - 0.45 * echo)
    return score, f"slips {slips[:3]}; stray {stray[:2]}; {repeated:.0%} repeated lines; unfinished: {hanging}; echo {echo:.0%}"
