"""The best suggestion fills the slots of an edit: an action, a target in the diff, and how or when to apply it."""

import re

from judgec.kit import STOPWORDS, Case, Phrases, Verdict, saturate

ACTION = re.compile(
    r"(?:^|[,;:] |\b(?:please|you|we|i'd|i would|should|must|can|could|to|let's|just|so|and|consider|try|suggest) )"
    r"(?:add|us|return|pass|wrap(?:p)?|replac|renam|remov|delet|drop|mov|extract|call|await|check|validat|guard|clos"
    r"|catch|rais|throw|set|convert|switch|swap|split|bind|escap|cach|stor|put|chang|defin|declar|initiali[sz]"
    r"|inlin|log|read|load|compar|limit|sort|skip|handl|saniti[sz]|parameteri[sz])(?:e|ing)?\b(.*)")
MANNER = re.compile(r"\b(?:with|as|to|into|in|before|after|when|if|instead of|rather than|around|from|for) (.+)")
WORD = re.compile(r"\w+")
HAND_WAVING = Phrases("somehow", "something", "a bit", "properly", "as needed", "accordingly", "whatever", "some way")
EMPTY = STOPWORDS | frozenset("code thing things part better issue problem please fix way approach".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    diff = set(WORD.findall(case.source.lowered)) - EMPTY
    rewritten = any(set(WORD.findall(b.code.lower())) & diff and b.code.strip() not in case.source
                    for b in case.response.code_blocks)
    best, evidence = (0.7, "gives rewritten code") if rewritten else (0.0, "no action is proposed")
    for sentence in case.answer.sentences:
        action = ACTION.search(sentence.lowered)
        content = set(WORD.findall(action.group(1))[:14]) - EMPTY if action else set()
        if not content:
            continue
        manner = MANNER.search(action.group(1))
        how = content & set(WORD.findall(manner.group(1))) if manner else set()
        score = 0.25 + 0.25 * saturate(len(content), 1.5) + 0.25 * bool(content & diff) + 0.25 * saturate(len(how), 0.7)
        score *= 0.5 ** len(HAND_WAVING.found(sentence))
        if score > best:
            best, evidence = score, f"suggests {sentence[:90]!r}"
    return best, evidence
