"""No statement restates an earlier one on the same subject, even in more words, with its sense reversed or figure changed."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, contradictions, is_negated, share, stem

PAIRS = "slower:faster slow:fast decreases:increases decrease:increase reduces:increases lowers:raises lower:higher worse:better bad:good smaller:larger shorter:longer colder:hotter cold:hot younger:older false:true closed:open dangerous:safe cheap:expensive weaker:stronger lighter:heavier easy:hard"
OPPOSITE = tuple((stem(pair.split(":")[0]), stem(pair.split(":")[1])) for pair in PAIRS.split())
PREFIX = re.compile(r"\b(?:un(?!der|i[tfovq]|less|til)|non-|im(?=mut|poss|mort)|in(?=correct|valid|effect|secure)|il(?=legal))(?=[a-z]{4})")
CLAUSE = re.compile(r"[,;] | (?:and|but|because|while|whereas) ")
LIMITED = Phrases("if", "unless", "when", "some", "sometimes", "myth", "only", "not always", "not all")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    faults = [(a[:60], b[:60]) for a, b in contradictions(case.response.core)]
    opposite, subjects = dict(OPPOSITE), {}
    for sentence in case.response.core.sentences:
        if sentence.endswith(("?", ":")) or LIMITED.found(sentence):
            continue
        for raw in CLAUSE.split(sentence.lowered):
            clause = Text(PREFIX.sub("", raw))
            stems = [s for s in clause.stems if s not in ("not", "never", "no", stem("always")) and not s[0].isdigit()]
            terms = [opposite.get(s, s) for s in stems]
            sense = (is_negated(clause) + len(PREFIX.findall(raw)) + sum(s in opposite for s in stems)) % 2
            if len(terms) < 2:
                continue
            for old, old_sense, numbers, quote in subjects.setdefault(terms[0], [])[-8:]:
                same = max(share(old, set(terms)), share(set(terms), old)) == 1 and abs(len(old) - len(set(terms))) <= 1
                refigured = numbers and clause.numbers and not numbers & clause.numbers
                if same and ((sense != old_sense and not refigured) or (refigured and sense == old_sense and old == set(terms) and len(old) > 2)):
                    faults.append((quote[:60], raw[:60]))
            subjects[terms[0]].append((set(terms), sense, clause.numbers, raw))
    return 0.3 ** len(faults), f"conflict: {faults[0]}" if faults else "no conflicting statements"
