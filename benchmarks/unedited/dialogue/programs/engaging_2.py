"""Scores the reply's own best hook of each kind: a personal story, a concrete fact and a question; echoes earn nothing."""

from judgec.kit import Case, Verdict, saturate, stem

BLAND = frozenset(stem(w) for w in """oh okay ok yeah yes well nice good great fine glad hear see guess thing things people say
know think really sure cool anything something lot like right certain correct doubt answer""".split())
SELF = frozenset(("i", "i've", "i'm", "i'd", "my", "we", "our", "me"))
YOU = frozenset(("you", "your", "you're", "you've"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    best = {"story": 0.0, "fact": 0.0, "question": 0.0}
    topic = (case.prompt.specifics | case.context.specifics) - BLAND
    talk = f" {' '.join(case.prompt.words)} "
    for sentence in case.answer.sentences:
        if not sentence.words or f" {' '.join(sentence.words)} " in talk:
            continue  # already said in the conversation, however short
        terms = sentence.specifics - BLAND
        detail = saturate(len(terms - case.prompt.keywords), 2.5) * (1 - sentence.vagueness)
        if sentence.endswith("?"):
            kind, value = "question", (0.5 if YOU & sentence.vocabulary else 0.3) + 0.5 * saturate(len(terms), 1.5)
        elif SELF & sentence.vocabulary:
            kind, value = "story", detail
        elif terms & topic or sentence.names or sentence.quantities:
            kind, value = "fact", detail
        else:
            continue
        best[kind] = max(best[kind], value)
    offer = 1 - (1 - best["story"]) * (1 - best["fact"])
    return 0.55 * offer + 0.45 * best["question"], ", ".join(f"{kind} {value:.2f}" for kind, value in best.items())
