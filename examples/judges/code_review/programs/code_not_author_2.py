"""Sentences are about the code; those about a person count against it, unless they make a suggestion."""

import re

from judgec.kit import Case, Text, Verdict, saturate

SUGGESTION = re.compile(
    r"\b(?:could|can|would|will|thank|if|when|unless|lets|so) you\b(?! even| ever| not| had| knew)"
    r"|\byou(?: could| can| might| may| should| need to| will| would|'ll|'d)\b(?! have| know| learn| be ashamed| never| quit)"
    r"|\byour (?:code|change|function|patch|diff|query|test|loop|method|implementation|pr)s?\b|\bwhat do you think\b|\bdid you mean\b"
)
PERSON = re.compile(r"\b(?:you|your|yourself|whoever|the author|this guy|(?:only|even) an? \w+ (?:would|could|knows))\b")
TRAIT = re.compile(
    r"\b(?:idiot\w*|moron\w*|stupid|dumb|careless|sloppy|incompetent|clueless|amateur\w*|lazy(?![ -](?:load|init|eval|import)))\b"
)
JUDGING = re.compile(r"\b(?:always|never|clearly|obviously|even|again|understand|learn|know|bother\w*|basics?|bad|terrible)\b")


def offence(sentence: Text) -> float:
    if TRAIT.search(sentence.lowered):
        return 0.85
    if PERSON.search(SUGGESTION.sub(" ", sentence.lowered)):
        return 0.8 if JUDGING.search(sentence.lowered) else 0.35
    return 0.0


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    personal = [s for s in case.response.plain.sentences if offence(s)]
    score = 0.5 + 0.5 * saturate(len({w for s in case.answer.sentences if not offence(s) for w in s.specifics}), 2)
    for sentence in personal:
        score *= 1 - offence(sentence)
    return score, f"about the author: {personal[:2]}"
