"""Every name and number in the summary is also in the notes."""

import re

from judgec.kit import Case, Verdict, saturate, stem

OPENING_NAME = re.compile(r"([A-Z][a-z]+)(?: [A-Z][a-z]+)? (?:said|says|reported|presented|explained|asked|noted|proposed|suggested|will(?! be))\b")
COMMON = frozenset({"he", "she", "they", "we", "it", "i", "the", "this", "that", "everyone", "team", "staff", "members",
                    "attendees", "participants", "summary", "meeting", "notes", "action", "items", "decisions", "next", "steps"})


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.prompt:
        return None
    summary, notes = case.response.core, case.prompt
    names = set(summary.names)
    for sentence in summary.sentences:
        match = OPENING_NAME.match(sentence)
        if match:
            names.add(match.group(1).lower())
    known = set(re.findall(r"\w+", notes.lowered)) | notes.vocabulary | COMMON
    strangers = sorted(n for n in names if n.removesuffix("'s") not in known and stem(n) not in notes.keywords)
    numbers = sorted(summary.numbers - notes.numbers - {1.0})
    substance = saturate(len(summary.specifics & notes.keywords), 2)
    score = (0.4 + 0.6 * substance) * 0.35 ** (len(strangers) + len(numbers))
    return score, f"names not in the notes: {strangers[:5]}; figures not in the notes: {numbers[:5]}"
