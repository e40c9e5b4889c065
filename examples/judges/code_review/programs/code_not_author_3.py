"""Negative words sit next to the code rather than next to a person; polite requests do not count as personal."""

import re

from judgec.kit import Case, Verdict

POLITE = re.compile(r"\b(?:(?:could|can|would|will|if|when|unless|thank|lets|gives) you|you (?:can|could|may|might|will"
                    r"|need to|want to|should(?! know| have| be))|what do you think|i (?:don't|do not) \w+|lazy[ -]\w*(?:ing|ion|load))\b")
WORD = re.compile(r"[a-z_']+")
PEOPLE = frozenset("you you're you've yourself author whoever programmer developer coder engineer".split())
LABELS = frozenset("idiot idiots moron morons fool imbecile amateur noob incompetent clueless ignorant".split())
HARSH = frozenset(("careless lazy sloppy stupid dumb terrible awful useless hopeless pathetic embarrassing ashamed "
                   "reckless worst suck bother bothered clue fired").split())
MILD = frozenset("never always don't can't didn't clearly obviously even bad wrong failed broke messed usual".split())
CODE = frozenset("code function method query line loop variable test name call logic diff patch check this it".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    total, evidence = 0.0, []
    for sentence in case.response.plain.sentences:
        words = WORD.findall(POLITE.sub(" ", sentence.lowered))
        blame = 0.0
        for i, word in enumerate(words):
            if word in LABELS and word not in case.prompt.vocabulary:
                blame += 1.5
            elif word in HARSH or word in MILD:
                near = [(abs(j - i), words[j] in PEOPLE) for j in range(max(0, i - 5), min(len(words), i + 4))
                        if words[j] in PEOPLE or words[j] in CODE]
                if near and min(near)[1]:
                    blame += 1.0 if word in HARSH else 0.35 if min(near)[0] <= 2 else 0.0
        if blame:
            total += blame
            evidence.append(sentence[:80])
    return 0.3 ** total, f"aimed at the author: {evidence[:2]}" if evidence else "criticism stays on the code"
