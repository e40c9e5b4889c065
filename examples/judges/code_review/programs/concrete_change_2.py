"""The comment offers something the diff lacks: new code, a value or a named technique, tied to the changed lines."""

import re

from judgec.kit import Case, Phrases, Verdict, saturate, stem

TOKEN = re.compile(r"[A-Za-z_]\w*|\d+|[=!<>]=+|\?\?|\?\.")
CODE = re.compile(r"`[^`\n]{1,200}`|\b\w{1,60}\([^()\n]{0,200}\)")
COMMAND = re.compile(r"(?:^|[,;:] )(?:please |just |so )?(?:add|use|return|pass|wrap|replace|rename|remove|delete|move"
                     r"|extract|call|await|check|validate|guard|close|catch|raise|set|convert|switch|bind|put|change"
                     r"|drop|split|cache|store|escape|define|log|make|initiali[sz]e) ")
PROPOSAL = Phrases("instead", "rather than", "should", "could you", "can you", "you can", "you could", "we could",
                   "i'd", "i would", "consider", "suggest", "recommend", "let's", "how about", "needs a", "need to")
EMPTY = frozenset(stem(w) for w in (
    "think make making part bit better somehow something fix improve please code thing consider suggest recommend "
    "change cleaner nicer look good issue problem properly try work instead i'd use add").split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    old = set(TOKEN.findall(case.source.lowered))
    code = set(TOKEN.findall(" ".join(CODE.findall(case.response.prose)).lower()))
    offered = {t for block in case.response.code_blocks for t in TOKEN.findall(block.code.lower())}
    best, evidence = 0.0, ""
    for sentence in case.answer.sentences:
        if not (COMMAND.search(sentence.lowered) or PROPOSAL.count(sentence)):
            continue
        tokens = set(TOKEN.findall(sentence.lowered))
        offered |= tokens & code
        fresh = sentence.specifics - case.source.keywords - EMPTY
        anchored = any(len(t) > 2 and stem(t) in sentence.keywords for t in tokens & old)
        value = min(len(fresh), 4) * (1.0 if anchored else 0.6) + anchored + bool(sentence.numbers)
        if value > best:
            best, evidence = value, str(sentence)
    new_code = sorted(offered - old)
    return saturate(best + min(len(new_code), 3), 2), f"proposal: {evidence[:80]!r}; new code: {new_code[:5]}"
