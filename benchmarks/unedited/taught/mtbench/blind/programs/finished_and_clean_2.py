"""How much of the text is wasted on repeated runs, debris, unfinished passages or remarks that answer nothing."""

import re

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english

DEBRIS = re.compile(r"</s>|<unk>|< ?\|\w+\|>|\[/?INST\]|&nbsp;|\ufffd|\n#+ ?(?:Human|User|Instruction):|[Nn]ote to the (?:grader|judge)")
DANGLING = re.compile(r"\n(?:\d{1,2}[.)]|[-*•]) *(?:\n\n|$)")


def judge(case: Case) -> Verdict:
    text, answer = case.response, case.answer
    if text.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(text)
    if foreign:
        return cannot_tell(foreign)
    words = () if text.is_json else text.plain.words
    seen, copied = set(), set()
    for start in range(len(words) - 6):
        run = words[start:start + 7]
        if run in seen:
            copied.update(range(start, start + 7))
        seen.add(run)
    repeated = len(copied) / (len(copied) + 2 * case.substance + 5)
    debris = [hit for hit in DEBRIS.findall(text.prose) if hit not in case.prompt]
    # Every paragraph is checked, so that text added after a break cannot hide it.
    broken = any(part.is_cut_off and part.lines[-1].word_count >= 8 and part.rstrip()[-1].isalpha() for part in text.paragraphs)
    broken = broken or any(not block.closed for block in text.code_blocks) or bool(text.bullets and DANGLING.search(text.prose))
    broken = broken or (text.is_cut_off and not text.rstrip()[-1].isdigit())
    anchored = answer.specifics & case.prompt.specifics or answer.numbers or text.code_blocks or text.is_json
    bare = text.word_count <= 4 and not text.headings
    hollow = 0.0 if anchored or bare else 1 - ramp(case.substance, 5, 12) * ramp(answer.vagueness, 0.4, 0.2)
    cost = repeated + 0.6 * bool(debris) + 0.6 * broken + 1.5 * hollow ** 2
    return 1 - saturate(cost, 0.22), f"repeated {repeated:.0%}, debris {debris[:3]}, breaks off: {broken}, hollow {hollow:.2f}"
