"""The story is a series of distinct events, and the last is finished; general remarks tacked on neither add events nor end it."""

import re

from judgec.kit import Case, Verdict, saturate, stem

PAST = frozenset("""ran went came took gave found made saw heard fell rose broke cut dug flew threw caught brought bought sold told said
left met won lost fought began became drew drove woke wrote spoke sent hid swam shut kept knew built paid led struck tore""".split())
CHARACTERS = frozenset(("he", "she", "his", "her", "him", "my"))
GENERAL = frozenset(("is", "are", "can", "may", "be", "has", "have"))
ENDING, SPLICE = re.compile(r"[.!]\W*$"), re.compile(r"\b([a-z]+) +([A-Z][a-z]+|A)\b(?=,? [a-z])")


def actions(sentence):
    if GENERAL & sentence.vocabulary and not CHARACTERS & sentence.vocabulary:
        return set()  # a general remark, not something that happened
    past = {w for w in sentence.words if w in PAST or (len(w) > 4 and w.endswith("ed") and not w.endswith("eed"))}
    return past | {b for a, b in zip(sentence.words, sentence.words[1:]) if a in ("he", "she") and b.endswith("s") and b not in ("is", "was", "has")}


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    events, last = set(), None
    for sentence in case.answer.sentences:
        heap = sentence.word_count >= 8 and len(sentence.stems) >= 0.9 * sentence.word_count
        if actions(sentence) and sentence.specifics and not heap and sentence.lowered not in case.prompt.lowered:
            events.update(sorted(actions(sentence) - events)[:3])
            last = sentence
    if last is None:
        return 0.03, "nothing happens"
    # A capital that is not a name shows where a sentence broke off and other text began.
    spliced = any(a in ("he", "she", "they") or stem(b.lower()) not in last.specifics for a, b in SPLICE.findall(last))
    broken = spliced or case.response.is_cut_off or not ENDING.search(last)
    ending = 0.25 if broken else 0.5 if case.answer.sentences[-1].endswith("?") else 1.0
    return saturate(len(events), 4) * ending, f"{len(events)} events; the last is {last[:70]!r}"
