"""The opening delivers an answer of the kind that was asked for, rather than more prompt, a question or other text."""

import re
from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, equations, ramp, saturate, share, why_not_english

SEAM = re.compile(r"(?<=[a-z0-9)\"\u201d][.!?])(?=[A-Z][a-z]*[ ,'\u2019]|#include)|\n[#* ]*(?:Instruction|Input|Human|Question) ?:")
LABEL = re.compile(r"^\W*(?:Output|Answer|Response|Explanation|A):\s*")
ASKER = re.compile(r"^\W*(?:(?:and|also|but|so),? )?(?:i(?:'m| am) (?:looking|trying|working|going|planning|not sure|interested|curious|preparing)|i (?:need|want|have|was|don't|do not|can't|heard)\b|i've |i'd like|my |please |can you|could you|thanks?\b|for example|hint\b|note:)")
SETTER = Phrases("your answer", "your response", "your task", "you should include", "should be written", "try asking", "be sure to include", "this question", "this task", "this exercise", "this assignment")
VOICED = Phrases("questions", "a question", "quiz", "riddle", "joke", "dialogue", "conversation", "email", "letter", "story", "poem", "song", "sentence", "rewrite", "tweet", "essay", "review", "your", "imagine", "pretend")
NUMERIC = re.compile(r"\b(?:how (?:many|much|old|far)|what (?:year|percentage)|calculate)\b")
CODING = Phrases("code", "function", "program", "script", "sql", "html", "css", "python", "java", "javascript")


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    unreadable = "the row has no prompt" if prompt.is_blank else why_not_english(prompt, "prompt") or why_not_english(text)
    if unreadable:
        return cannot_tell(unreadable)
    head = Text(SEAM.split(LABEL.sub("", text))[0])
    coding, voiced = CODING.count(prompt) > 0, VOICED.count(prompt) > 0
    subject, runs = frozenset(k[:5] for k in prompt.specifics), prompt.ngrams(3)
    lead = [s for s in head.core.sentences if s.word_count][:4]
    earned, possible, found = 0.0, 0.0, set()
    for index, sentence in enumerate(lead):
        new = sentence.specifics - prompt.keywords - found
        value = 0.35 + 0.65 * saturate(len(new) + len(sentence.numbers - prompt.numbers), 1.5)
        if not voiced and (sentence.rstrip('"\u201d').endswith("?") or ASKER.match(sentence.lowered)):
            value *= 0.25
        if SETTER.count(sentence) or (sentence.word_count > 4 and share(sentence.ngrams(3), runs) > 0.9):
            value *= 0.35
        found |= new
        earned, possible = earned + value / (1 + index), possible + 1 / (1 + index)
    delivered = earned / possible if possible else 0.25
    if coding and any(b.code.strip() for b in head.code_blocks):
        delivered = max(delivered, 0.8)
    opening = frozenset(k[:5] for k in Text(head[:400]).keywords)
    tie = max(ramp(share(subject, opening), 0, 0.45), 0.6 * ramp(head.word_count, 40, 10)) if subject else 0.7
    kind = 0.55 if NUMERIC.search(prompt.lowered) and not coding and not head.numbers else 1.0
    wrong = [e.text for e in equations(head) if not e.holds]
    score = delivered * (0.2 + 0.8 * tie) * kind * (1 - 0.5 * saturate(len(wrong), 1))
    return score, f"opening {head[:60]!r}: delivers {delivered:.2f}; tie to the prompt {tie:.2f}; wrong sums {wrong[:2]}"
