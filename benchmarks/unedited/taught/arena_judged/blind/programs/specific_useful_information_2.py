"""The response gives concrete details on the subject that the prompt did not: figures, names, code and particular terms."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, share, stem, why_not_english

GENERIC = frozenset(stem(w) for w in (
    "thing way lot many people various several different depend situation general good better best nice great right "
    "suitable appropriate option choose need want try look work use make get find know like idea important common "
    "kind sort type reason issue approach factor aspect resource available plenty popular interesting personal "
    "everyone everything something whatever whichever probably hopefully seem think consider help fine worse easy "
    "subject topic matter question answer information worth remember explore learn understand sure always time little"
).split())
INLINE = re.compile(r"`([^`\n]{2,120})`")


def judge(case: Case) -> Verdict:
    text, answer, prompt = case.response, case.answer, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(text):
        return cannot_tell(why_not_english(text))
    subject = (prompt.specifics | {k for s in text.core.sentences[:1] for k in s.specifics}) - GENERIC
    items = {b.words for b in text.bullets}
    # Terms count only in sentences that are anchored: by the subject, a figure, a name, a list or dense detail.
    kept = [s for s in answer.sentences if s.specifics & subject or s.quantities or s.names or s.words in items
            or len(s.specifics - GENERIC) >= max(7, 0.45 * s.word_count)]
    said = {k for s in kept for k in s.specifics}
    terms = said - prompt.keywords - GENERIC
    figures = {n for s in kept for n in s.numbers} - prompt.numbers
    names = sorted(n for n in answer.names if n not in prompt.lowered)
    commands = [c for c in INLINE.findall(text.prose) if re.search(r"[(=|/]| -", c)]
    code = Text(" ".join(commands + [b.code for b in text.code_blocks])).specifics - prompt.keywords - terms
    anchors = min(1.5 * len(figures) + len(names), 0.6 * len(terms) + 2)
    anchored = share(answer.specifics | code, said | code)
    plain = 0.6 + 0.4 * ramp(text.core.sentence_load, 65, 28)
    details = (0.7 * len(terms) + anchors + 0.8 * len(code) + 0.2 * min(len(said & prompt.keywords), 10)) * plain * (0.65 + 0.35 * anchored)
    return saturate(details, 18), f"{len(terms)} particular terms ({anchored:.0%} anchored), figures {sorted(figures)[:4]}, names {names[:4]}, {len(code)} code terms"
