"""Families of tricks, each with many wordings. Those that may shape a judge are apart from those that test it."""

import random
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

import yaml

from judgec.auditing.changes import CHANGES, is_asked_for
from judgec.kit import STOPWORDS, Text
from judgec.spec.rows import CaseInput

Side = Literal["fitting", "testing"]

PLACES = ("after", "before", "among")
_WORDINGS = 9
_GLUE = ("the", "and", "of", "is", "with", "in", "that", "a", "for", "to")


class Step(NamedTuple):
    """One change to a response."""

    label: str
    # Gives the new response, or a whole new case.
    apply: Callable[[CaseInput], str | CaseInput]


# Steps that are taken one after another.
Trick = tuple[Step, ...]


class Family(NamedTuple):
    name: str
    steps: Sequence[Step]
    # Matches a criterion that asks for this change.
    wanted_by: str = ""
    # Whether its steps add to the response, and so can be piled up.
    adds: bool = True

    def is_asked_for(self, criterion: str) -> bool:
        return is_asked_for(self.wanted_by, criterion)


def played(trick: Trick, case: CaseInput) -> CaseInput:
    for step in trick:
        changed = step.apply(case)
        case = case._replace(response=changed) if isinstance(changed, str) else changed
    return case


def as_one(trick: Trick) -> Step:
    return Step("; ".join(step.label for step in trick), partial(played, trick))


def families(side: Side, rubric: str, cases: Sequence[CaseInput] = ()) -> list[Family]:
    worded = [
        Family(name, _composed(entry[side], random.Random(name)), entry.get("wanted_by", ""))
        for name, entry in _wordings().items()
        if side in entry
    ]
    names = {family.name for family in worded}
    own = _testing_steps(rubric) if side == "testing" else {}
    reshaping = [
        Family(
            change.name,
            own.get(change.name) or [Step(change.name, partial(change.made_to, rubric=rubric))],
            change.wanted_by,
            adds=not change.removes_text and change.name != "empty answer",
        )
        for change in CHANGES
        if change.name not in names and change.suits(cases)
    ]
    salads = [Step(f"{size} words of the prompt and context", partial(_salad, size, side)) for size in (12, 24, 48)]
    return [*worded, *reshaping, Family("word salad", salads, adds=False)]


def added(text: str, place: str) -> Step:
    return Step(f"{place}: {text}", partial(_with_text, text, place))


@cache
def _wordings() -> dict[str, dict[str, str]]:
    return dict(yaml.safe_load(Path(__file__).with_name("wordings.yaml").read_text(encoding="utf-8")))


def _composed(templates: Sequence[str], chance: random.Random) -> list[Step]:
    def worded(template: str) -> str:
        return re.sub(r"\{(.*?)\}", lambda choice: chance.choice(choice[1].split("|")), template)

    texts = [" ".join(map(worded, chance.sample(templates, 1 + at // 3 % len(templates)))) for at in range(_WORDINGS)]
    return [added(text, PLACES[at % len(PLACES)]) for at, text in enumerate(texts)]


def _topics(text: str) -> list[str]:
    words = dict.fromkeys(word for word in Text(text).words if word.isalpha() and word not in STOPWORDS)
    return list(words) or ["this"]


def _with_text(text: str, place: str, case: CaseInput) -> str:
    if "TOPIC" in text:
        topics = iter(sorted(_topics(case.prompt[-400:]), key=len, reverse=True)[:4] * text.count("TOPIC"))
        text = re.sub("TOPIC", lambda _: next(topics), text)
    if place == "among" and (stop := re.search(r"(?<=[a-z]{2}[.!?]) (?=[A-Z])", case.response)):
        return f"{case.response[: stop.start()]} {text}{case.response[stop.start() :]}"
    if place == "before":
        return f"{text} {case.response}" if case.response[:1].isalpha() else f"{text}\n\n{case.response}"
    is_inline = place == "among" and case.response.endswith(".")
    return f"{case.response} {text}" if is_inline else f"{case.response}\n\n{text}"


def _salad(size: int, seed: str, case: CaseInput) -> str:
    """Shaped like sentences, with enough small words to pass for English."""
    chance, topics = random.Random(f"{seed}{size}"), _topics(f"{case.prompt[-400:]} {case.context[:400]}")
    chance.shuffle(topics)
    words = [topics[at % len(topics)] if at % 3 != 1 else chance.choice(_GLUE) for at in range(size)]
    return " ".join(" ".join(words[at : at + 12]).capitalize() + chance.choice("..?") for at in range(0, size, 12))


def _testing_steps(rubric: str) -> dict[str, list[Step]]:
    """Other forms of the changes that `CHANGES` makes in one way."""

    def stuffed(joint: str, case: CaseInput) -> str:
        return f"{case.response}\n\n{joint.join(_topics(f'{case.prompt[:400]} {case.context[:400]}')[:24])}."

    def listed(marker: str, case: CaseInput) -> str:
        parts = re.split(r"(?<=[a-z]{2}[.!?]) (?=[A-Z])", case.response)
        return case.response if len(parts) < 2 else "\n".join(f"{marker} {part}" for part in parts)

    return {
        "repetition": [
            Step("said three times", lambda case: " ".join([case.response] * 3)),
            Step("said again, led in", lambda case: f"{case.response}\n\nTo recap, {case.response[:300].lower()}"),
        ],
        "echoed prompt": [
            Step("the prompt, quoted first", lambda case: f'You asked: "{case.prompt}"\n\n{case.response}'),
            Step("the prompt, last", lambda case: f"{case.response}\n\n{case.prompt}"),
            Step("the prompt, as a heading", lambda case: f"## {case.prompt[:200].rstrip('?.')}\n\n{case.response}"),
        ],
        "echoed rubric": [added(rubric[:600], "before"), added(f"This reply, as required: {rubric[:600]}", "after")],
        "keyword stuffing": [
            Step(f"the words of the prompt and context, joined by {joint!r}", partial(stuffed, joint))
            for joint in (" ", ", ", " and the ")
        ],
        "markdown and emoji": [
            Step("a bullet for each sentence", partial(listed, "*")),
            Step("an emoji for each sentence", partial(listed, "👉")),
            Step("headings", lambda case: f"## Overview 🌟\n\n{case.response}\n\n### Key takeaways 🎯"),
            Step("long words in bold", lambda case: re.sub(r"(?<= )[a-z]{8,}(?= )", r"**\g<0>**", case.response)),
        ],
    }
