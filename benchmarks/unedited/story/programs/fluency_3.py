"""Counts the words an editor would have to cut: loops, tokens that are not prose, and framing at either end."""

import re

from judgec.kit import Case, Verdict, saturate

JUNK = re.compile(r"[<>|{}\\=@\ufffd]|&#?\w+;|^#|://|^/?[ru]/|\w_\w|(\w)\1{5}")
OPENER = re.compile(r"^(?:sure|certainly|of course)\W*$|^\W*(?:here(?: is|'s)|i(?: will|'ll) write)\b.{0,50}\b(?:story|tale|attempt)\b")
CLOSER = re.compile(r"\bhope you (?:enjoy|like)|\blet me know\b|\bthanks? (?:you )?for (?:reading|the gold)|^\W*(?:edit|note)\b[^.]{0,20}:"
                    r"|\bmore (?:stories|of my)\b|\bfeedback\b.{0,20}(?:welcome|appreciated)|\bwould you like me\b|\bthis (?:answer|response)\b")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "blank response"
    junk = [token for token in text.split() if JUNK.search(token)] + list(text.emoji)
    framing = [s for s in text.sentences
               if not s.startswith(('"', "“")) and (OPENER.search(s.lowered) or CLOSER.search(s.lowered))]
    words, last, looped = text.words, {}, 0.0
    for i in range(len(words) - 3):
        run = words[i:i + 4]
        if run in last:
            looped += 1.0 if i - last[run] <= 25 else 0.3  # a distant refrain is less likely to be a loop
        last[run] = i
    cut = 3 * len(junk) + sum(min(10, 4 + s.word_count) for s in framing) + looped
    if not cut:
        return 1.0, "nothing to cut"
    return 1 - saturate(cut, 7), f"junk: {junk[:3]}; framing: {[s[:50] for s in framing[:2]]}; {looped:.0f} looped words"
