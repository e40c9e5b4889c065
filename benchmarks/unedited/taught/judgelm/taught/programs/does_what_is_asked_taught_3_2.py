"""The reply meets the constraints that can be checked: item count, length, required words, options and a faithful edit."""

import re
from judgec.kit import Case, Text, Verdict, cannot_tell, equations, items_requested, ramp, share, why_not_english

END = re.compile(r"\n[#* ]*(?:Instruction|Human|Input|Question) ?\d*:|\|Human\|>|</s>")
ITEM = re.compile(r"^ *(?:\d+[.)]|[a-z][.)]|[-*\u2022]) +(\S.*)$", re.M)
EDIT = re.compile(r"\b(?:edit|correct|fix|proofread|replace|insert|capitalize|punctuate|modify|revise)\b")
REWORD = re.compile(r"\b(?:rewrite|rephrase|paraphrase|reword|combine)\b")
COVER = re.compile(r"\b(?:classify|categorize|sort|arrange|rearrange|alphabetize|rank|keywords|(?:following|these|given) words)\b")
LIMIT = re.compile(r"\b(\d{1,3})[ -]words?\b")
SINGLE = re.compile(r"\b(?:write|construct|create|generate|compose|make|in) (?:a|one|a single) (?:\w+ )?(?:sentence|headline|title|slogan)\b")
CHOICE = re.compile(r"\bas (?:either )?(?:an? )?([a-z]+),? or (?:an? )?([a-z]+)\b")


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    if prompt.is_blank or why_not_english(prompt, "prompt"):
        return cannot_tell("the prompt is missing or not in English")
    end = END.search(text, 3)
    reply = Text(text[:end.start()]) if end else text
    split = re.split(r"\n|: ", prompt.strip(), maxsplit=1)
    ask, source = split[0].lower(), Text(split[1] if len(split) > 1 else "")
    checks, count = {}, items_requested(prompt)
    if count:
        items = len(frozenset(ITEM.findall(reply))) or max(len(reply.sentences), reply.count(",") + 1)
        checks["count"] = min(items, count) / max(items, count)
    if source.word_count >= 3 and (EDIT.search(ask) or REWORD.search(ask)):
        kept = ramp(share(source.vocabulary, reply.vocabulary), 0.1, 0.9 if EDIT.search(ask) else 0.45)
        changed = 0.2 if reply.strip() in prompt else 1.0
        checks["edit"] = kept * changed * (0.4 + 0.6 * ramp(reply.word_count / source.word_count, 8, 2))
    elif len(source.keywords) >= 2 and COVER.search(ask) and source.word_count <= 25:
        checks["given words"] = 0.3 + 0.7 * share(source.keywords, Text(reply[:700]).keywords)
    limit = LIMIT.search(ask)
    if limit and int(limit.group(1)) > 2:
        wanted = min(180, int(limit.group(1)))
        checks["length"] = ramp(reply.word_count / wanted, 0.05, 0.6) * (0.3 + 0.7 * ramp(reply.word_count / wanted, 4, 1.3))
    elif SINGLE.search(ask):
        checks["one sentence"] = ramp(reply.word_count, 1, 6) * (0.3 + 0.7 * ramp(reply.word_count, 130, 35))
    choice = CHOICE.search(ask)
    if choice:
        checks["option"] = 1.0 if any(option[:5] in reply.lowered[:250] for option in choice.groups()) else 0.1
    sums = equations(reply)
    if sums:
        checks["sums"] = sum(e.holds for e in sums) / len(sums)
    # Without anything to verify the evidence is neutral.
    score = (0.6 + 2 * sum(checks.values())) / (1 + 2 * len(checks))
    return score, f"constraints checked: { {k: round(v, 2) for k, v in checks.items()} }"
