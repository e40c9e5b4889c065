"""The message tells the reader to take an action, with particulars that go beyond restating the problem."""

from judgec.kit import STOPWORDS, Case, Phrases, Verdict, saturate, share, stem

ACTIONS = frozenset((
    "click tap open go visit call email contact reply send upload submit enter select check try restart reset update "
    "install run press hold turn add remove move replace change rewrite cut use ask book bring return follow start take put"
).split())
LEADS = frozenset("please first then next just let's".split())
MODALS = frozenset((("you", "can"), ("you", "could"), ("you", "should"), ("need", "to"), ("could", "you"), ("can", "you")))
STOCK = Phrases("any questions", "further questions", "hesitate", "take care", "at some point", "do something", "your best")
EMPTY = frozenset(stem(w) for w in "please sorry thanks thank hope help issue problem matter soon better thing try make".split())


def instructs(words):
    """Whether an action verb stands where it addresses the reader, with words after it."""
    return any(
        (w in ACTIONS and (i == 0 or words[i - 1] in LEADS or words[max(0, i - 2):i] in MODALS))
        or (i > 0 and words[i - 1] in ("recommend", "suggest") and w.endswith("ing"))
        for i, w in enumerate(words[:-1])
    )


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    steps = [
        s for s in case.answer.sentences
        if s.word_count >= 3 and s.vocabulary & STOPWORDS and not STOCK.found(s) and instructs(s.words)
    ]
    if not steps:
        return 0.0, "no sentence tells the reader to take an action"
    content = {k for s in steps[:4] for k in s.specifics}
    new = content - case.prompt.keywords - EMPTY
    score = saturate(len(new), 2) * (0.65 + 0.35 * share(text.specifics, content)) * (1 - text.repetition)
    return score, f"advises {steps[0][:80]!r}; new particulars: {sorted(new)[:6]}"
