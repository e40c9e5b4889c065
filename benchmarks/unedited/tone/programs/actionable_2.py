"""A suggested action comes with what is needed to carry it out: what, where, when and to what end."""

from judgec.kit import Case, Phrases, Verdict, saturate

ACTIONS = frozenset((
    "click tap open go visit call email contact reply send upload attach submit enter select check try restart reset "
    "update install run press hold add remove move replace change rewrite use ask book bring return follow confirm"
).split())
LEADS = frozenset("please then first next can could should to you and just now".split())
SLOTS = (
    ("what", Phrases("your", "the", "a", "an", "each")),
    ("where", Phrases("page", "link", "menu", "settings", "tab", "button", "app", "form", "number", "address", "on the", "on your", "at", "under", "above", "below")),
    ("when", Phrases("today", "tomorrow", "within", "before", "after", "then", "once", "days", "hours", "minutes")),
    ("how", Phrases("with", "using", "by", "quoting", "including", "via")),
    ("result", Phrases("we'll", "we will", "i'll", "i will", "so that", "so we", "you'll", "this will")),
)


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    filled, actions, content = set(), set(), set()
    for sentence in case.answer.sentences:
        words = sentence.words
        here = {w for i, w in enumerate(words) if w in ACTIONS and (i == 0 or words[i - 1] in LEADS)}
        if not here or len(sentence.specifics) < 2 or sentence.vagueness > 0.5:
            continue
        actions |= here
        content |= sentence.specifics
        filled |= {name for name, phrases in SLOTS if phrases.found(sentence)}
        if sentence.numbers or sentence.names:
            filled.add("exact detail")
    if not actions:
        return 0.0, "no action for the person to take"
    score = (0.2 + 0.8 * saturate(len(filled), 1)) * saturate(len(content), 1.5) * (1 - text.repetition)
    return score, f"actions: {sorted(actions)[:4]}; says: {sorted(filled)}"
