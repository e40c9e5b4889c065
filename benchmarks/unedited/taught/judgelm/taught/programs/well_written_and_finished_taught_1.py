"""The text reads as a reply, not as spliced web pages, a forum post, a copy of the prompt or a run of fragments."""

import re
from judgec.kit import Case, Phrases, Text, Verdict, cannot_tell, ramp, saturate, share, why_not_english

SEAM = re.compile(r"(?<=[a-z0-9)\"\u201d][.!?])(?=[A-Z][a-z]*[ ,'\u2019]|#include|<\?php|import |package )")
PAGE = Phrases("posted by", "posted on", "click here", "read more", "all rights reserved", "contact us", "leave a comment", "this post", "this entry", "our website", "thanks in advance", "any help", "any ideas", "does anyone", "can anyone", "please help", "i have tried", "i've tried", "your answer should", "sample input", "sample output")
MARKUP = re.compile(r"</?(?:div|p|br|h\d|span|a|img|html|body)\b|^#include|^import \w|^package \w|^A: *$|^---\s*\n\w+:", re.M)
CODING = Phrases("code", "function", "program", "script", "html", "css", "python", "java", "javascript", "sql", "algorithm", "website", "web page", "webpage")
COUNTING = re.compile(r"(?:\b\d+,? +){15}")


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(text):
        return cannot_tell(why_not_english(text))
    coding = CODING.count(prompt) > 0
    parts = [Text(p) for p in SEAM.split(text.prose)[:40]] or [text]
    known, splices, foreign = prompt.specifics | parts[0].specifics, 0, 0
    for part in parts[1:]:
        if len(part.specifics) >= 4 and share(part.specifics, known) < 0.22:
            splices, foreign = splices + 1, foreign + part.word_count
        else:
            known = known | part.specifics
    page = sorted(set(PAGE.found(text)) - set(PAGE.found(prompt)))
    markup = 0 if coding else len(MARKUP.findall(text.prose))
    skeleton = 0.0 if coding or len(text.headings) < 5 else ramp(len(text.headings) / max(1, len(text.lines)), 0.4, 0.9)
    counting = bool(COUNTING.search(text.prose)) and len(prompt.numbers) < 2 and "number" not in prompt.lowered
    opening = Text(parts[0][:300])
    copied = ramp(share(opening.ngrams(3), prompt.ngrams(3)), 0.7, 1.0) if opening.word_count > 5 else 0.0
    lead = text.core.sentences[:1]
    asks_back = any(s.endswith("?") for s in lead) and "question" not in prompt.lowered
    cost = 0.8 * saturate(splices, 1) + 0.8 * foreign / max(1, text.word_count) + 0.9 * saturate(len(page), 1.5) + 0.9 * saturate(markup, 2)
    cost += 1.5 * skeleton + 1.2 * counting + 0.9 * copied + 0.4 * asks_back + 0.8 * ramp(opening.repetition, 0.2, 0.7) * (not coding)
    return 1 / (1 + cost), f"{splices} unrelated splices; page text {page[:3]}; {markup} stray tags; copied {copied:.2f}; bare headings {skeleton:.2f}"
