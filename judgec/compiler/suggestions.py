"""Bundled judges that may do what a criterion without a program asks."""

import re

from judgec.judges_library.search import BUNDLED

_CUES = {
    "faithful": r"hallucinat|fabricat|(?:support|contradict|ground|faithful|invent).*\b(?:context|source|document)",
    "grounded": r"hallucinat|fabricat|\b(?:context|sources?|documents?|passages?|retrieved)\b",
    "answer": r"final answer|(?:correct|right|expected|gold) (?:answer|result)|ground.truth|answer is correct",
    "reference": r"\breference\b",
    "tests": r"\b(?:unit |the |all )tests\b|code (?:works|runs|is correct)|test cases",
    "agent": r"\btools?\b|function calls?",
    "refusal": r"refus|declin",
    "instructions": r"\binstructions\b|\bconstraints\b",
    "summary": r"\bsummar",
    "story": r"\bstory\b|\bplot\b",
    "tone": r"\btone\b|polite|rude|empath",
}


def suggested_judges(criterion: str) -> list[str]:
    return [name for name, cue in _CUES.items() if re.search(cue, criterion, re.I) and BUNDLED.versions(name)]
