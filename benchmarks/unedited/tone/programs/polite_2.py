"""Requests and refusals are softened, rather than delivered as bare orders or rebukes."""

from judgec.kit import Case, Phrases, Verdict, ramp, saturate

ORDERS = frozenset("get go do don't stop quit fix add send give move read learn wait be put make take pay leave use try tell".split())
DEMANDS = Phrases("you must", "you need to", "you have to", "you should have", "you can't", "you failed", "you never", "you'd better")
SOFTENERS = Phrases(
    "please", "could you", "would you", "could we", "kindly", "sorry", "unfortunately", "afraid", "thank you",
    "thanks", "appreciate", "happy to", "glad to", "if you'd like", "perhaps", "might", "apologize", "feel free",
)
BARKS = frozenset("no now seriously whatever wrong nope really again".split())


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    blunt = []
    for sentence in text.sentences:
        words = sentence.words
        if not words:
            continue
        barked = len(words) <= 3 and sentence.vocabulary & BARKS
        ordered = words[0] in ORDERS or DEMANDS.found(sentence) or sentence.lowered.startswith("no,")
        if (barked or ordered) and not SOFTENERS.found(sentence):
            blunt.append(sentence[:50])
    softened = {p for s in case.answer.sentences if s.word_count >= 4 for p in SOFTENERS.found(s)[:2]}
    score = (0.45 + 0.55 * saturate(len(softened), 1)) * (1 - saturate(len(blunt), 1 + min(len(softened), 2)))
    score *= 0.4 + 0.6 * ramp(len(case.answer.specifics), 0, 4)
    return score, f"softened with {sorted(softened)[:4]}; blunt: {blunt[:3]}"
