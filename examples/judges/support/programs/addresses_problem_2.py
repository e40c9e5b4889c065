"""The reply offers a kind of remedy that fits the kind of problem reported."""

from judgec.kit import Case, Phrases, Verdict, saturate

PROBLEMS = (
    (Phrases("broken", "cracked", "damaged", "faulty", "defective", "torn", "leaks", "stopped working", "doesn't work"),
     Phrases("replace", "replacement", "repair", "refund", "photo", "warranty", "exchange", "new one")),
    (Phrases("charged", "billed", "overcharged", "payment", "invoice", "refund", "discount"),
     Phrases("refund", "refunded", "reverse", "reversed", "credit", "billing", "bank", "card")),
    (Phrases("late", "delayed", "tracking", "lost", "missing", "hasn't arrived", "never arrived", "where is", "address"),
     Phrases("courier", "carrier", "tracking", "trace", "resend", "redirect", "replacement", "delivery")),
    (Phrases("wrong", "instead", "size", "fit", "too small", "too big", "but received", "return", "exchange"),
     Phrases("exchange", "swap", "correct", "label", "return", "size", "replacement")),
    (Phrases("password", "log in", "login", "sign in", "locked", "account"),
     Phrases("reset", "unlock", "unlocked", "verify", "restore")),
    (Phrases("cancel", "unsubscribe", "subscription"),
     Phrases("cancelled", "canceled", "cancellation", "unsubscribed", "removed", "stopped")),
)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.prompt or not case.response.is_english or not case.prompt.is_english:
        return None
    shared = case.prompt.specifics & case.answer.specifics
    topic = saturate(len(shared), 1.5)
    offers = [remedy.found(case.answer) for problem, remedy in PROBLEMS if problem.count(case.prompt)]
    if not offers:
        return topic, f"unfamiliar problem; shared terms: {sorted(shared)[:5]}"
    met = sum(1 for offer in offers if offer) / len(offers)
    return 0.35 * met + topic * (0.35 + 0.3 * met), f"fitting remedies: {offers}; shared terms: {sorted(shared)[:5]}"
