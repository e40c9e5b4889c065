"""Each sentence adds something and is closed, brackets and quotes pair up, and no markup is left lying about."""

import re
from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english

RESIDUE = re.compile(r"< ?\|?/?[a-z_]{1,20}\|?>|\[/?[A-Z][A-Z _]{3,40}\]|\\n|&[a-z]{2,5};|\ufffd")
OPEN_END = frozenset("a an the and or of to with by for from because your their".split())
RUN_IN = re.compile(r"\b(?:a|an|the|and|of|to|with|by|for) (?:(?:This|It|There|These|[A-Z][a-z]{1,2}) (?:is|are|was)\b|(?:However|Moreover|Furthermore|Therefore|First),|Note\b)")
EMPTY_ITEM = re.compile(r"[- ]*\d{1,2}[.)]\W*")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(text):
        return cannot_tell(why_not_english(text))
    seen, faults = set(), []
    for sentence in text.core.sentences[:250]:
        stems = sentence.stems
        if len(stems) >= 4:  # the same content said again, in whatever wording or order
            stale = 1 - len(sentence.keywords - seen) / len(stems)
            faults.append((ramp(stale, 0.3, 1.0) ** 2, f"adds little: {sentence[:70]!r}"))
        seen |= sentence.keywords
        if (sentence.word_count > 5 and sentence.split()[-1] in OPEN_END) or RUN_IN.search(sentence):
            faults.append((2.5, f"left open: {sentence[-60:]!r}"))
    if text.is_cut_off or (not text.code_blocks and any(EMPTY_ITEM.fullmatch(line) for line in text.lines[1:])):
        faults.append((1.5, f"unfinished: {text[-40:]!r}"))
    prose = text.prose
    if prose.count("(") > prose.count(")") or prose.count("[") != prose.count("]") or prose.count('"') % 2:
        faults.append((0.4, "a bracket or quotation is never closed"))
    if "html" not in case.prompt.lowered:
        faults += [(0.8, f"stray markup {mark!r}") for mark in RESIDUE.findall(prose)[:4] if mark not in case.prompt]
    total = sum(weight for weight, _ in faults)
    return 1 - saturate(total, 1.5), max(faults)[1] if total else "every sentence is closed and adds something"
