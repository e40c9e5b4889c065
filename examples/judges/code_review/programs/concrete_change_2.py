"""The comment puts forward code or a technique that the diff does not already have."""

import re

from judgec.kit import STOPWORDS, Case, Phrases, Text, Verdict, code_parses, saturate

SPAN = re.compile(r"`([^`\n]+)`")
TOKEN = re.compile(r"\w+|[=!<>]=+|\?[.?]")
# An edit verb counts only where it gives an instruction and has an object.
EDIT = re.compile(
    r"(?:^\W*|[,;:] |\b(?:please|so|and|then|just|you|we|i'd|should|could|can|would|to|consider|suggest|maybe) )"
    r"(?:add|us|replac|renam|wrap|chang|mov|remov|delet|pass|extract|switch|try|prefer|return|mak|put|keep|call|stor|be)"
    r"(?:e|p?ing)? (\S.*)"
)
TECHNIQUE = Phrases("guard", "check", "parameter", "placeholder", "constant", "helper", "context manager", "lock",
                    "timeout", "backoff", "test", "default", "finally", "set", "dictionary", "map", "index",
                    "transaction", "environment variable", "enum", "cache", "batch", "copy", "early return")


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    blocks = [b.code for b in case.response.code_blocks if code_parses(b) is not False or "\n" not in b.code.strip()]
    old = set(TOKEN.findall(case.prompt.lowered))
    offered = set(TOKEN.findall(" ".join(blocks).lower())) - old
    rated = [(0.85 * saturate(len(offered), 0.6), f"a code block that adds {sorted(offered)[:6]}")] if offered else []
    for sentence in case.response.sentences:
        match = EDIT.search(sentence.lowered)
        if not match or sentence in case.prompt or not (sentence.vocabulary & STOPWORDS or "`" in sentence):
            continue
        proposal = Text(match.group(1))
        new = set(TOKEN.findall(" ".join(SPAN.findall(proposal)))) - old
        detail = (proposal.specifics & case.answer.specifics) - case.prompt.keywords
        named = min(len(new), 6) + min(len(TECHNIQUE.found(proposal)), 2)
        rated.append((0.65 * saturate(named, 0.8) + 0.35 * saturate(len(detail), 3), repr(sentence[:140])))
    score, evidence = max(rated, default=(0.0, "none"))
    return score, f"best proposal: {evidence}"
