"""The text holds together: its later parts stay connected to the prompt and the opening, and bring no stray material."""

import re
from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, ramp, saturate, share, why_not_english

SEAM = re.compile(r"(?<=[a-z0-9)\"\u201d][.!?])(?=[A-Z][a-z]*[ ,'\u2019]|#include)")
TURN = re.compile(r"\n[#* ]*(?:Instruction|Human|User|Question) ?\d*:|\|Human\|>|<ol start")
SOURCE = re.compile(r"^ *(?:def \w+\(|#include|import \w|public (?:class|static)|function \w+\(|var \w+ =|<(?:div|p|h\d|br)\b)", re.M)
CODE = Phrases("code", "function", "program", "script", "sql", "html", "css", "python", "java", "javascript", "algorithm", "web page")
FREE = Phrases("story", "poem", "song", "list", "ideas", "questions", "examples", "dialogue")


def roots(keys):
    return frozenset(k[:5] for k in keys)


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(text):
        return cannot_tell(why_not_english(text))
    coding, subject = CODE.count(prompt) > 0, roots(prompt.specifics)
    turn = TURN.search(text, 3)
    reply = Text(text[:turn.start()]) if turn else text
    anchor, sound, stray, cuts = set(subject), 0.0, 0.0, 0
    for index, part in enumerate(SEAM.split(reply.prose)[:40]):
        passage = Text(part).core
        for start in range(0, len(passage.sentences), 3):
            window = Text(" ".join(passage.sentences[start:start + 3]))
            keys = roots(window.specifics)
            tie = max(ramp(share(keys, anchor), 0.04, 0.22), ramp(share(subject, keys), 0.1, 0.5), ramp(len(keys), 6, 2))
            if index == 0 and start == 0:
                tie = max(tie, 0.4 + 0.6 * ramp(window.word_count, 40, 12)) if subject else 1.0
            elif index == 0:
                # Unbroken prose, lists and creative writing may move on to new words.
                tie = max(tie, 0.85 if FREE.count(prompt) or len(reply.bullets) > 2 else 0.4)
            cuts += index > 0 and start == 0 and tie < 0.5
            sound, stray = sound + tie * window.word_count, stray + (1 - tie) * window.word_count
            if tie >= 0.7 or (index == 0 and start == 0):
                anchor |= keys
    foreign = stray / max(1.0, sound + stray)
    unasked = 0 if coding else len(SOURCE.findall(reply))
    score = (1 - 0.8 * foreign) * (1 - 0.4 * saturate(cuts, 1.5)) * (1 - 0.6 * saturate(unasked, 1)) * (0.85 if turn else 1.0)
    return score, f"{foreign:.0%} of the reply is unconnected; {cuts} abrupt changes of subject; {unasked} lines of unasked code"
