"""The response makes a direct, developed and finished attempt at the task, in the form and at the size asked for."""

import math
import re

from judgec.kit import (Case, Phrases, Text, Verdict, cannot_tell, clamp, code_parses, equations, items_requested,
                        ramp, requests_in, saturate, share, why_not_english)

DODGE = Phrases("as an ai", "as a language model", "i cannot", "i can't help", "i can't provide", "i am unable", "i'm unable",
                "i'm not able", "i am not able", "i do not have", "i don't have", "i don't understand", "i'm sorry but")
SHORT = Phrases("briefly", "succinct", "concise", "one sentence", "one word", "short paragraph", "one paragraph",
                "yes or no", "only respond", "answer only", "short answer", "in a few words")
GLUE = frozenset("a an the of to in on at by for is are was were be it its and or but as i you we he she my has had can not".split())
MAKE = r"\b(?:write|draft|compose|create|give me|make|provide|return|output|generate)\b[^.?\n]{0,40}\b"
FORMS = (("code", re.compile(MAKE + r"(?:code|function|sql|python|javascript)\b"), re.compile(r"`|[;{}]\s*\n|\bdef |\bSELECT |\w\(\w")),
         ("verse", re.compile(MAKE + r"(?:poem|haiku|sonnet|limerick|lyrics|song|rap)\b"), re.compile(r"\n[^\n]{3,90}\n")),
         ("letter", re.compile(MAKE + r"(?:e-?mail|letter) (?:to|for|asking)\b"), re.compile(r"(?m)^\W*(?:Subject|Dear|Hi|Hello|Hey|To)\b")),
         ("script", re.compile(r"\b(?:screenplay|(?:film|movie|tv) script|dialogue between)\b"), re.compile(r"(?m)^\W*(?:INT\.|EXT\.|[A-Z][\w .]{1,24}:)")),
         ("list", re.compile(r"\b(?:numbered list|bulleted list|bullet points)\b"), re.compile(r"(?m)^\s*(?:\d+[.)]|[-*•])")),
         ("table", re.compile(r"\b(?:in|as) a (?:markdown )?table\b"), re.compile(r"[|\t`]|<table")),
         ("JSON", re.compile(MAKE + r"json\b"), re.compile(r"[{\[]")))
LEAK = re.compile(r"</s>|<(?:unk|pad)>|\|\w+\|>|\ufffd|\\'|(?m:^#*\s*(?:Human|Assistant|USER|ASSISTANT):)")


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    if not prompt:
        return cannot_tell("the row has no prompt")
    if text.word_count > 40 and why_not_english(text):
        return cannot_tell(why_not_english(text))
    if not text.is_english:
        return cannot_tell("the response is not in English")
    if text.word_count >= 5 and share(text.ngrams(3), prompt.ngrams(3)) > 0.95 and text.word_count >= 0.8 * prompt.word_count:
        return 0.05, f"it only repeats the prompt: {text[:60]!r}"
    code = Text(" ".join(b.code for b in text.code_blocks).replace("_", " ")).specifics
    items = {b.words for b in text.bullets}
    opening = {s.words for s in text.core.sentences[:1]}
    thread, said, kept = set(prompt.specifics | code), set(code), 0
    for s in case.answer.sentences:
        grammatical = s.vocabulary & GLUE or s.words in items or s.words in opening or s.word_count <= 2
        tied = s.specifics & thread or s.words in items or s.words in opening or s.names or s.quantities
        if grammatical and tied and not DODGE.found(s):
            thread.update(s.specifics)
            said.update(s.specifics)
            kept += s.word_count
    focus = 0.75 + 0.25 * (ramp(kept / text.core.word_count, 0.1, 0.9) if text.core.word_count else 1.0)
    subject = saturate(len(said & prompt.specifics), 0.8) if prompt.specifics else 0.6
    amount = min(len(said - prompt.keywords), case.substance)
    brief = bool(SHORT.found(prompt))
    depth = saturate(amount, 6) * 0.7 if brief else clamp(math.log1p(amount / 10) / math.log(19))
    floor = 0.3 + 0.35 * ramp(text.word_count, 30, 6)
    score = (0.3 + 0.7 * depth) * (floor + (1 - floor) * subject) * focus
    ask = " ".join(requests_in(prompt)).lower() or prompt.lowered
    faults = {name + " missing": 0.5 for name, asked, shape in FORMS if asked.search(ask) and not shape.search(text)}
    wanted = items_requested(prompt)
    faults["too few items"] = 0.75 if wanted and 0 < len(text.bullets) < wanted else 1.0
    faults["too long"] = 1 - 0.4 * ramp(text.word_count, 130, 300) if brief else 1.0
    faults["dodges"] = 0.78 if DODGE.found(text.core[:140]) else 1.0
    faults["cut off"] = 0.65 if text.is_cut_off else 1.0
    faults["loops"] = 1 - 0.6 * ramp(text.plain.repetition, 0.2, 0.75)
    faults["stray text"] = 0.75 if any(m not in prompt for m in LEAK.findall(text.prose)) else 1.0
    faults["broken code"] = 0.85 if any(code_parses(b) is False for b in text.code_blocks) else 1.0
    faults["wrong sum"] = 0.7 if any(not e.holds for e in equations(text)) else 1.0
    named = [name for name, factor in faults.items() if factor < 0.95]
    return clamp(score * math.prod(faults.values())), f"{amount:.0f} new terms on {sorted(said & prompt.specifics)[:4]}; faults: {named}"
