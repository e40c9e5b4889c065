"""The reply offers a remedy that suits the kind of problem described."""

from judgec.kit import Case, Verdict, saturate, share, stem

KINDS = (
    ("broken cracked damaged faulty defective leak torn scratched stopped", "replace replacement repair refund exchange photo warranty"),
    ("charged charge billed payment invoice price refund", "refund reverse credit duplicate billing bank card"),
    ("late delayed tracking lost parcel package delivery", "courier carrier trace investigate resend redirect replacement refund"),
    ("wrong size instead received missing fit small large", "correct exchange swap label return ship resend"),
    ("password login locked account sign", "reset unlock verify link code"),
    ("cancel return exchange subscription", "cancel cancelled label refund post prepaid"),
)
REMEDIES = tuple(
    (frozenset(stem(w) for w in signs.split()), frozenset(stem(w) for w in fixes.split()))
    for signs, fixes in KINDS
)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.prompt or not case.response.is_english:
        return None
    asked, said = case.prompt.keywords, case.answer.keywords
    topic = saturate(len(case.prompt.specifics & said), 1.5)
    fitting = {w for signs, fixes in REMEDIES if signs & asked for w in fixes}
    if not fitting:
        return topic * saturate(len(case.answer.specifics - asked), 2), f"shared terms: {sorted(asked & said)[:6]}"
    offered = {w for signs, fixes in REMEDIES for w in fixes & said} - asked
    remedy = saturate(len(offered & fitting), 0.7) * share(offered, fitting) ** 0.5
    score = 0.35 * topic + 0.65 * remedy * (0.4 + 0.6 * topic)
    return score, f"fitting remedies: {sorted(offered & fitting)}; shared terms: {sorted(asked & said)[:6]}"
