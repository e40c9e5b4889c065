"""Counts the names and numbers in the summary that the notes do not contain."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, saturate, stem

TOKEN = re.compile(r"[^\W\d_]+")
SUBJECT = re.compile(r"([A-Z][a-z]+)(?:['’]s\b| (?:will|said|says|is to|and [A-Z]|reported|presented|proposed"
                     r"|explained|agreed|asked|suggested|noted|raised|showed|described|offered|owns|led)\b)")
COMMON = frozenset(stem(word) for word in (
    "team teams everyone nobody attendees participants members staff management leadership board group work "
    "summary recap meeting notes key points action items next steps decisions discussion overview updates "
    "owner deadline status outcome follow today topics issues plans others people progress").split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank or not case.response.is_english:
        return None
    known = {stem(word) for word in TOKEN.findall(case.prompt.lowered + " " + case.context.lowered)} | COMMON
    text = case.response.plain
    names = {word for name in text.names for word in TOKEN.findall(name)}
    for sentence in text.sentences:
        match = SUBJECT.match(sentence)
        if match:
            names.add(match.group(1).lower())
    titles = set(TOKEN.findall(" ".join(case.response.headings).lower()))
    people = sorted(n for n in names - titles if len(n) > 2 and n not in STOPWORDS and stem(n) not in known)
    extra = text.numbers - case.prompt.numbers - case.context.numbers
    # Small numbers spelled out usually just count the items in the notes.
    figures = sorted(n for n in extra if n > 5 or f"{n:g}" in text.vocabulary or f"{n:g}%" in text)
    if not people and not figures:
        return 1.0, "every name and figure is in the notes"
    return 1 - saturate(len(people) + len(figures), 0.7), f"not in the notes: {people[:5] + figures[:5]}"
