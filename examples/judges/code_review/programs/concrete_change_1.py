"""An edit verb is used as a command or a proposal, and is followed by specifics of what to do."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, saturate, stem

VERBS = ("add remove delete drop replace rename use return pass wrap move extract call await check validate guard "
         "close catch raise throw set initialize initialise convert cast switch swap split merge inline bind escape "
         "sanitize cache store load read log handle put change make define declare import compare limit sort skip "
         "default iterate hoist lock parameterize test assert copy hash reuse insert prefer write apply filter").split()
EDITS = frozenset(stem(v) for v in VERBS) | frozenset(VERBS) | frozenset(("using", "used", "adding", "added"))
LEAD = re.compile(r"(?:^|[,;:—] ?|\b(?:please|should|could|can|must|i'd|i would|let's|consider|try|suggest|recommend"
                  r"|need to|needs to|better to|want to|how about|why not|maybe|so|just) )"
                  r"(?=(?:(?:you|we|be|also|just|probably|simply) )*([a-z]+)\b(.*))")
VAGUE = frozenset(stem(w) for w in (
    "better somehow something bit part thing things stuff code fix improve nicer cleaner good properly correctly "
    "accordingly issue problem please sure edit change changes best practices appropriate").split())
WORD = re.compile(r"\w+")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    best, evidence = 0.0, "no edit is proposed"
    for sentence in case.answer.sentences:
        for verb, rest in LEAD.findall(sentence.lowered[:500]):
            if verb not in EDITS and not (verb.endswith(("ing", "ed")) and stem(verb) in EDITS):
                continue
            words = [w for w in WORD.findall(rest)[:12] if w not in STOPWORDS and stem(w) not in VAGUE]
            detail = {w for w in words if stem(w) in sentence.specifics or w in case.source.lowered or w.isdigit()}
            score = saturate(len(detail), 1.2) * (1.0 if verb in VERBS or not sentence.lowered.startswith(verb) else 0.3)
            if score > best:
                best, evidence = score, f"proposes {(verb + rest)[:90]!r}"
    if any(block.code.strip() and block.code.strip() not in case.source for block in case.response.code_blocks):
        best, evidence = max(best, 0.6), evidence if best else "offers replacement code"
    return best, evidence
