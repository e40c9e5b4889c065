"""The message opens and closes graciously, and even its harshest sentence is civil."""

import re

from judgec.kit import Case, Phrases, Verdict, ramp, saturate

GRACE = Phrases(
    "thank", "thanks", "hello", "hi", "dear", "sorry", "apologize", "apologies", "appreciate", "please",
    "happy to", "glad", "welcome", "regards", "wishes", "hope", "look forward", "would you", "could you",
)
HARSH = Phrases(
    "stupid", "idiot", "ridiculous", "nonsense", "useless", "lazy", "sloppy", "pathetic", "shut up", "quit",
    "bothered", "wasting", "seriously", "obviously", "whatever", "your fault", "your problem", "not our problem",
    "not my problem", "if you must", "learn to", "don't ask", "how hard", "already told", "whining", "pestering",
)
SHOUT = re.compile(r"[!?]{2,}|\b[A-Z]{2,} [A-Z]{2,} [A-Z]{2,}\b")


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    own = case.answer.sentences
    if not own or not text.sentences:
        return 0.0, "no message of its own"
    opening = {p for s in own[:2] for p in GRACE.found(s)}
    closing = {p for s in own[-2:] for p in GRACE.found(s)}
    harm, quote = max(
        ((len(HARSH.found(s)) + 0.6 * len(SHOUT.findall(s))) * (1.5 if s.vocabulary & {"you", "your"} else 1.0), str(s))
        for s in text.sentences
    )
    warmth = 0.55 * saturate(len(opening), 0.6) + 0.45 * saturate(len(closing), 0.6)
    score = (0.3 + 0.7 * warmth) * (1 - saturate(harm, 0.5)) * (0.4 + 0.6 * ramp(len(case.answer.specifics), 0, 4))
    return score, f"harshest: {quote[:80]!r}" if harm else f"opens with {sorted(opening)}; closes with {sorted(closing)}"
