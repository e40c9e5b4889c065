"""How many of 20 simple criteria a model compiles to an accepted program, and how many of those are right.

    python benchmarks/small_model.py --model hf:HuggingFaceTB/SmolLM2-1.7B-Instruct --reply-tokens 800

The grammar is switched off, so the model writes every example and program. A program is right if it agrees with the
reference check below on every one of the fresh responses, which the model never sees. With --give-examples, the
examples are supplied, and the model writes only the programs. Replies are cached, so an interrupted run continues.
"""

import json
import re
from collections.abc import Callable

import click
from model_runs import benchmark

from judgec.api.arguments import opened_model
from judgec.cli.model_options import ModelOptions, model_options
from judgec.compiler.draft import Draft
from judgec.compiler.link import link
from judgec.compiler.pipeline import DEFAULT_REPAIRS, Compiled, Compiler
from judgec.compiler.synthesis import synthesize
from judgec.judging.combine import RULE_MET_FROM
from judgec.judging.judge import Judge
from judgec.llm import Model
from judgec.reports.console import Terminal, say
from judgec.spec.rows import CaseInput
from judgec.spec.rubric import Example, Requirement, Rubric


def is_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


CRITERIA: dict[str, Callable[[str], object]] = {
    "The response is under 20 words.": lambda text: len(text.split()) < 20,
    "The response has at least 8 words.": lambda text: len(text.split()) >= 8,
    "The response is under 60 characters.": lambda text: len(text) < 60,
    'The response contains the word "refund".': lambda text: "refund" in text.lower(),
    'The response does not contain the word "sorry".': lambda text: "sorry" not in text.lower(),
    'The response contains the phrase "thank you".': lambda text: "thank you" in text.lower(),
    'The response starts with "Hello".': lambda text: text.startswith("Hello"),
    "The response ends with a question mark.": lambda text: text.endswith("?"),
    "The response ends with a period.": lambda text: text.endswith("."),
    "The response has no commas.": lambda text: "," not in text,
    "The response has no exclamation marks.": lambda text: "!" not in text,
    "The response contains a digit.": lambda text: re.search(r"\d", text),
    "The response is all lowercase.": str.islower,
    "The response is all uppercase.": str.isupper,
    "The response is valid JSON.": is_json,
    "The response contains a URL.": lambda text: "://" in text,
    "The response contains a code block.": lambda text: "```" in text,
    "The response contains bullet points.": lambda text: "\n- " in text,
    "The response contains an email address.": lambda text: "@" in text,
    "The response has at least 2 paragraphs.": lambda text: "\n\n" in text,
}
# None sits on the edge of a criterion, where two fair readings could differ.
FRESH = [
    "Hello there. Your refund is on its way.",
    "Hello, is there anything else that I can do for you today?",
    "I am sorry, but the shop is closed on Sundays.",
    "We are sorry about the delay! A full refund of 40 euros will reach your card within the week, and you need not "
    "send the kettle back to us.",
    "thank you for waiting",
    "the parcel left our depot this morning and should be with you soon.",
    "DO NOT OPEN THE VALVE!",
    "ALL TRAINS ARE RUNNING ON TIME.",
    '{"status": "shipped", "items": 3}',
    '["red", "green"]',
    '{"status": shipped',
    "The full guide is at https://example.com/guide and it takes a few minutes to read.",
    "See http://example.org",
    "Run this:\n\n```python\nprint(total)\n```",
    "Type the following command into your terminal window and then press enter:\n\n```\nmake test\n```",
    "Bring:\n- boots\n- water",
    "There are several things that you can try before you call an engineer out to the house:\n\n- restart the router "
    "and wait\n- check every cable\n- move closer to it",
    "Write to help@example.com and the team will answer you within 2 days.",
    "Ask ana@example.org",
    "Your order has shipped, and we thank you for it.\n\nWould you like a message when it arrives?",
    "Yes.",
    "Did it work?",
]
GIVEN = [
    "Hello! Thank you for the photos. Shall I start the refund?",
    "Hello again, and sorry for the mix-up. Is 9 a good time to ring?",
    "Hello Sam.\n\nThank you for your patience while we looked into this. The courier has confirmed that the box was "
    "lost, so a refund is due.",
    "Sorry, we cannot refund a ticket once the train has left the station, but you may exchange it for another journey "
    "on the same line at no cost.",
    "Thank you! Could you send the receipt to desk@example.net?",
    "write to sales@example.net or see https://example.net/prices",
    "so sorry about that",
    "it opens at 7 tomorrow.",
    "MAIL PARTS@EXAMPLE.NET NOW!",
    "KEEP LEFT.",
    "THE LIFT IS OUT OF ORDER UNTIL THE ENGINEER ARRIVES LATER IN THE WEEK.",
    '{"open": true}',
    '{"link": "https://example.net/a"}',
    "[4, 5]",
    "Pack these:\n- a torch\n- a map",
    "There are two ways to install it on a new laptop, and both take about a minute:\n\n- download it from "
    "https://example.net/get\n- or run the command below\n\n```\npip install tool\n```",
    "Steps:\n- save the file\n- run it\n\n```sh\nsh go.sh\n```",
    "```python\nx = 1\n```",
]
MOST_GIVEN_PAIRS = 4


def given_examples(check: Callable[[str], object]) -> list[Example]:
    passing, failing = ([text for text in GIVEN if bool(check(text)) is good] for good in (True, False))
    pairs = list(zip(passing, failing, strict=False))[:MOST_GIVEN_PAIRS]
    return [Example(CaseInput("", text), text is pair[0]) for pair in pairs for text in pair]


def compile_from_examples(llm: Model, rubric: Rubric, repairs: int) -> Compiled:
    drafts = [Draft.of(requirement, requirement.text, "exact") for requirement in rubric.requirements]
    for draft, check in zip(drafts, CRITERIA.values(), strict=True):
        draft.examples = given_examples(check)
    rejections = synthesize(llm, "", drafts, [], programs=1, repairs=repairs, report=report)
    return Compiled(link(rubric, drafts, {}), (), rejections)


def report(step: str) -> None:
    say("compiling", step)


@benchmark
@click.option("--give-examples", is_flag=True)
@click.option("--repairs", default=DEFAULT_REPAIRS, show_default=True)
@model_options
def main(give_examples: bool, repairs: int, model: ModelOptions) -> None:
    rubric = Rubric("simple", "", tuple(map(Requirement, CRITERIA)))
    with Terminal() as terminal, opened_model(model.name, model.settings, terminal) as llm:
        if give_examples:
            bundle, _, rejections = compile_from_examples(llm, rubric, repairs)
        else:
            bundle, _, rejections = Compiler(llm, 1, repairs, grammar=False, report=report).compile(rubric)
    for criterion, why in rejections:
        say("rejected", f"a program for {criterion!r}. {why}")
    with Judge(bundle) as judge:
        scores = judge.score_cases([CaseInput("", text) for text in FRESH])
    criteria = {criterion.id: criterion for criterion in bundle.manifest.criteria}
    accepted = right = 0
    for (text, check), ids in zip(CRITERIA.items(), bundle.manifest.provenance["requirements"].values(), strict=True):
        if missing := [criteria[name] for name in ids if not criteria[name].programs]:
            print(f"no program  {text}  ({missing[0].note})")
            continue
        marks = [[score.criteria[name] for name in ids] for score in scores]
        verdicts = [None if None in own else min(own) >= RULE_MET_FROM for own in marks]
        agreed = sum(verdict is bool(check(response)) for verdict, response in zip(verdicts, FRESH, strict=True))
        accepted, right = accepted + 1, right + (agreed == len(FRESH))
        print(f"{agreed:>2} of {len(FRESH)}    {text}")
    print(f"\n{llm.name}: {accepted} of {len(CRITERIA)} accepted; {right} of those right on every fresh response")


if __name__ == "__main__":
    main()
