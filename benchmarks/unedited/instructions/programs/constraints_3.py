"""Reads counts, banned words and letter case from the prompt, and gives near misses a little credit."""

import re

from judgec.kit import Case, Phrases, Verdict, ramp

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNT = re.compile(r"\b(exactly|at least|at most|(?:no|not) more than|no fewer than|no less than|fewer than|less than|more than|under|over|in) (\d+|" + "|".join(NUMBERS) + r") (word|sentence|paragraph|bullet|line)s?\b(?! each| per)")
BANNED = re.compile(r"(?:not|n't|never|avoid|without) (?:\w+ )?the (?:word|phrase) [\"“']([^\"”']+)")
LOWER = Phrases("all lowercase", "in lowercase", "only lowercase", "in lower case", "no capital letters")
UPPER = Phrases("all caps", "all capital letters", "in uppercase", "all uppercase")


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if not text.strip():
        return 0.0, "empty response"
    if not prompt.is_english:
        return None
    sizes = {"word": text.word_count, "sentence": len(text.sentences), "paragraph": len(text.paragraphs), "bullet": len(text.bullets), "line": len(text.lines)}
    results = []
    for relation, number, unit in COUNT.findall(prompt.lowered):
        want, got = int(number) if number.isdigit() else NUMBERS.index(number), sizes[unit]
        gaps = {"exactly": abs(got - want), "in": abs(got - want) - want // 5, "more than": want + 1 - got, "over": want + 1 - got}
        gaps.update(dict.fromkeys(("at least", "no fewer than", "no less than"), want - got))
        gaps.update(dict.fromkeys(("fewer than", "less than", "under"), got - want + 1))
        gap = gaps.get(relation, got - want)
        results.append((1.0 if gap <= 0 else 0.4 * ramp(gap / max(want, 1), 1, 0), f"{got} {unit}s for '{relation} {want}'"))
    for term in BANNED.findall(prompt.lowered):
        uses = len(re.findall(r"(?<!\w)" + re.escape(term.strip(".,")) + r"(?!\w)", text.lowered))
        results.append((0.2 / uses if uses else 1.0, f"'{term}' used {uses} times"))
    for cue, obeyed, name in ((LOWER, text == text.lower(), "lower"), (UPPER, text == text.upper(), "upper")):
        if cue.count(prompt):
            results.append((float(obeyed), f"all {name} case: {obeyed}"))
    if not results:
        return None
    return sum(score for score, _ in results) / len(results), "; ".join(why for _, why in sorted(results)[:3])
