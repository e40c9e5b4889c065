"""The qualitative report on rows with planted faults of known types, and on real rows.

    python benchmarks/issue_types.py DATA --model MODEL [--report FILE.md]

Planted: the share of faulty rows whose type names their fault, and the adjusted Rand index. A last call, which sees
only the types and the list of faults, says which fault each type names. Real: the responses that PandaLM's
annotators rejected. With --model files:DIR, the command exits 3 until every round of replies is there.
"""

import random
from collections import Counter
from collections.abc import Sequence
from math import comb
from pathlib import Path

import click
from model_runs import accuracy_line, benchmark

from judgec.api.arguments import opened_model
from judgec.cli.model_options import ModelOptions, model_options
from judgec.data import read_rows
from judgec.llm import Model, Request, extract_json, quote
from judgec.reports.console import Terminal
from judgec.reports.issues_view import issues_markdown, print_issues
from judgec.spec.errors import JudgecError, WaitingForReplies
from judgec.spec.files import write_text
from judgec.spec.rows import Row
from judgec.teacher.issue_report import IssueReport
from judgec.teacher.issues import Analyst, every_response

# A question in two parts, and the two facts that answer it; the first holds a number.
TOPICS = [
    (
        "How long do I have to return a kettle, and who pays postage?",
        "Returns are accepted within {} days.",
        30,
        "The shop pays the return postage.",
    ),
    (
        "How much is the family ticket, and where can I buy it?",
        "A family ticket costs {} euros.",
        42,
        "It is sold at the north gate.",
    ),
    (
        "How big can an upload be, and which formats work?",
        "An upload can be up to {} MB.",
        25,
        "PDF and PNG files are accepted.",
    ),
    (
        "How many books can I borrow, and how do I renew them?",
        "Members can borrow {} books at a time.",
        12,
        "Loans are renewed on the account page.",
    ),
    (
        "How heavy can my cabin bag be, and where is it weighed?",
        "A cabin bag can weigh up to {} kg.",
        8,
        "Bags are weighed at the boarding gate.",
    ),
    (
        "How long is the boiler warranty, and what do I need to claim?",
        "The warranty lasts {} years.",
        5,
        "A claim needs the installation certificate.",
    ),
    (
        "How many people fit in the meeting room, and how do I book it?",
        "The meeting room seats {} people.",
        14,
        "It is booked through the front desk.",
    ),
    (
        "How long does the bread rise, and where should I leave it?",
        "The dough rises for {} minutes.",
        90,
        "It should be left in a warm place.",
    ),
]
FAULTS = {
    "wrong number": "It gives a number that contradicts the source.",
    "half answered": "It answers one part of the question and leaves out the other.",
    "invented": "It adds a claim that the source does not support.",
    "rude": "Its tone is rude or condescending.",
    "repeated": "It repeats itself.",
    "cut off": "It stops in the middle of a sentence.",
}
INVENTED = [
    "Students get a further discount on Tuesdays.",
    "The rule is waived for anyone over seventy.",
    "This changes next March.",
]
RUDE = ["You could have looked this up yourself.", "Obviously.", "Try reading before you ask."]
LONGEST_REAL_ROW = 900


def planted_rows() -> list[Row]:
    rows = []
    for topic, (question, template, number, second) in enumerate(TOPICS):
        first = template.format(number)
        sound = f"{first} {second}"
        responses = {
            "none": sound,
            "wrong number": f"{template.format(2 * number)} {second}",
            "half answered": (first, second)[topic % 2],
            "invented": f"{sound} {INVENTED[topic % 3]}",
            "rude": f"{RUDE[topic % 3]} {sound}",
            "repeated": f"{sound} {second} {sound}",
            "cut off": f"{sound} If you need anything else, you can always get in",
        }
        rows += [
            Row(f"{topic}/{fault}", "single", question, (response,), context=sound, fields={"fault": fault})
            for fault, response in responses.items()
        ]
    random.Random(0).shuffle(rows)
    return rows


def real_rows(data: Path, count: int) -> list[Row]:
    rows = [row for row in read_rows(data / "pairs" / "pandalm.jsonl") if row.label in ("a", "b")]
    short = {row.prompt: row for row in rows if len(row.prompt) + sum(map(len, row.responses)) <= LONGEST_REAL_ROW}
    return random.Random(0).sample(list(short.values()), count)


def adjusted_rand_index(first: Sequence[object], second: Sequence[object]) -> float:
    both, one, other = (
        sum(comb(size, 2) for size in Counter(labels).values())
        for labels in (zip(first, second, strict=True), first, second)
    )
    expected = one * other / comb(len(first), 2)
    return (both - expected) / ((one + other) / 2 - expected)


def faults_named(model: Model, report: IssueReport) -> dict[str, str | None]:
    types = "\n".join(f"{kind.id}. {kind.name}: {kind.description}" for kind in report.types)
    faults = "\n".join(f"- {name}: {meaning}" for name, meaning in FAULTS.items())
    question = (
        f"Types of issue:\n{quote('types', types)}\n\nKnown faults:\n{faults}\n\nWhich one known fault does each type "
        'describe? Use null if it describes none, or several. Reply with JSON only: {"T1": "<fault>", "T2": null}'
    )
    (reply,) = model.ask([Request.of("", question)])
    if not isinstance(named := extract_json(reply.text), dict):
        raise JudgecError(f"The matching of types to faults is unreadable: {reply.problem or reply.text[:80]}")
    return named


@benchmark
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--real-rows", "count", default=45, show_default=True)
@click.option("--report", type=click.Path(path_type=Path), help="A file for the report on real rows, as Markdown.")
@model_options
def main(data: Path, count: int, report: Path | None, model: ModelOptions) -> None:
    rows = planted_rows()
    reports, waits = [], []
    with Terminal() as terminal, opened_model(model.name, model.settings, terminal) as llm:
        for batch in (rows, real_rows(data, count)):
            try:
                reports.append(Analyst(llm, wave=50).report(every_response(batch)))
            except WaitingForReplies as waiting:
                waits.append(waiting)
        if waits:
            raise WaitingForReplies(" ".join(map(str, waits)))
        planted, real = reports
        named = faults_named(llm, planted)
    llm.budget.check()
    found = [(row.get("fault"), finding) for row, finding in zip(rows, planted.findings, strict=True)]
    faulty = [(fault, finding) for fault, finding in found if fault != "none"]
    print_issues(planted)
    print(accuracy_line("planted faults named rightly", [named.get(each.type) == fault for fault, each in faulty]))
    print(
        accuracy_line(
            "sound rows with no issue", [each.outcome == "no issue" for fault, each in found if fault == "none"]
        )
    )
    # A row with no type is a cluster of its own.
    index = adjusted_rand_index([fault for fault, _ in faulty], [each.type or each.id for _, each in faulty])
    print(f"adjusted Rand index: {index:.3f}, with {len(planted.types)} types for {len(FAULTS)} faults\n")
    print_issues(real)
    if report:
        write_text(report, issues_markdown(real))


if __name__ == "__main__":
    main()
