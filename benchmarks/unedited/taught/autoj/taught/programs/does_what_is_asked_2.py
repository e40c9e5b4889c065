"""An on-topic response meets the prompt's explicit constraints on length, item count and layout."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, items_requested, saturate, why_not_english

LIMIT = re.compile(r"\b(?:under|at most|no more than|fewer than|less than|within) (\d{1,5}) words\b")
COUNT = re.compile(r"\b(?:propose|suggest|give|list|name|provide|generate|brainstorm)(?: me)? ([2-9]|[12]\d) (?!words|sentences|paragraphs)")
LIST = re.compile(r"\b(?:numbered list|bullet points|bullet(?:ed)? list|(?:as|in) a list)\b")
LINED = re.compile(r"\b(?:write|compose|draft|create)(?: [\w'-]+){0,4} (?:poem|song|haiku|sonnet|limerick|e-?mail|letter)\b")
JSON = re.compile(r"\b(?:in|as|with|only|me a|return a|valid) json\b")
TABLE = re.compile(r"\b(?:in|as|into|make|create) a (?:markdown )?table\b")


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    if not case.prompt or why_not_english(case.prompt, "prompt"):
        return cannot_tell("the row has no English prompt")
    asked = case.prompt.lowered if len(case.prompt) <= 600 else case.prompt.lowered[:300] + "\n" + case.prompt.lowered[-300:]
    results = [(min(1.0, int(n) / max(1, text.word_count)) ** 2, f"{text.word_count} words, limit {n}") for n in LIMIT.findall(asked)]
    forms = (("list", LIST, len(text.bullets) >= 2), ("separate lines", LINED, len(text.lines) >= 3),
             ("JSON", JSON, text.is_json or text.code_blocks), ("table", TABLE, text.table_count or text.code_blocks))
    results += [(1.0 if met else 0.0, f"{name}: {'present' if met else 'missing'}") for name, pattern, met in forms if pattern.search(asked)]
    count = COUNT.search(asked)
    wanted = items_requested(case.prompt) or (int(count.group(1)) if count else 0)
    if wanted:
        given = sum(1 for line in text.lines if re.match(r"\d+[.)]", line)) or len(set(text.bullets)) or len(set(text.lines))
        fit = max(min(given, wanted) / max(given, wanted), 0.7 if not text.bullets and len(case.answer.sentences) >= wanted else 0.0)
        results.append((fit ** 1.5, f"{given} items for {wanted} asked"))
    form = sum(value for value, _ in results) / len(results) if results else 1.0
    code = Text(" ".join(block.code for block in text.code_blocks).replace("_", " "))
    shared = case.prompt.specifics & ((text if text.is_json else case.answer).keywords | code.keywords)
    topic = saturate(len(shared), 0.5 + 0.1 * min(len(case.prompt.specifics), 50))
    floor = 0.4 if results and shared else 0.1
    score = (0.12 + 0.88 * form) * (floor + (1 - floor) * topic) * (0.7 + 0.3 * saturate(case.substance, 15))
    return score, f"{min(results)[1] if results else 'no explicit constraint'}; on subject: {sorted(shared)[:5]}"
