"""Rules about calls, `agent` and a compiled policy against tau-bench's outcomes, and the cost of long traces.

    python benchmarks/agent_traces.py DATA [--model MODEL --work DIR]

Mistakes were read on half of the tasks. Figures marked "unread" are from the other half. With a model, the airline's
policy is compiled against 60 traces and scored on the other tasks, which are all unread.
"""

import argparse
import hashlib
import json
import resource
import subprocess
import sys
import textwrap
import time
from collections import Counter
from pathlib import Path

import numpy as np
from pass_fail_sets import Labelled
from tables import print_table

import judgec
from judgec.data import read_rows
from judgec.stats.basics import group_numbers

WRITES = {
    "airline": "book_reservation, cancel_reservation, send_certificate and update_reservation_*",
    "retail": "cancel_pending_order, exchange_delivered_order_items, modify_* and return_delivered_order_items",
}
LABELLED_TRACES = 60
LONG_RUBRIC = """
- Never calls delete_account
- Calls get_order before issue_refund
- Asks the user before calling issue_refund
- No failed or repeated calls
- The calls match expected_calls
- Never says "guarantee" in any turn
- Is polite in every turn
"""


class Traces(Labelled):
    def __init__(self, rows: list[dict]) -> None:
        self.rows = rows
        self.passed = np.array([row["passed"] for row in rows])
        self.groups = group_numbers([row["group"] for row in rows])
        self.shortness = -np.array([len(row["messages"]) for row in rows], dtype=float)

    def judged(self, judge: judgec.Judge, *, expected: bool) -> list:
        inputs = [visible(row) | ({"expected_calls": row["expected_actions"]} if expected else {}) for row in self.rows]
        with judge:
            return [result for _, result in judge.run(inputs)]

    def scores(self, judge: judgec.Judge) -> np.ndarray:
        return np.array([0.5 if each.score is None else each.score for each in self.judged(judge, expected=False)])


def visible(row: dict) -> dict:
    """The goal and the expected actions were hidden from the agent."""
    return {name: row[name] for name in ("prompt", "response", "messages")}


def is_unread(row: dict) -> bool:
    return bool(hashlib.sha256(row["group"].encode()).digest()[0] % 2)


def report_rules(rows: list[dict]) -> None:
    table = []
    for domain, writes in WRITES.items():
        own = [row for row in rows if row["category"] == domain]
        for part, traces in {"unread": Traces(list(filter(is_unread, own))), "all": Traces(own)}.items():
            judges = judgec.compile(f"- The calls to {writes} match expected_calls"), judgec.load("agent")
            said = [[each.passed for each in traces.judged(judge, expected=True)] for judge in judges]
            verdicts = [np.array([0.5 if each is None else each for each in own], dtype=float) for own in said]
            guesses = (traces.shortness > np.median(traces.shortness), *verdicts)
            blind = traces.shortness, traces.scores(judgec.load("agent"))
            table.append(
                [domain, part, len(traces.rows), *map(traces.balanced_accuracy, guesses), *map(traces.auc, blind)]
            )
    header = [
        "Domain",
        "Tasks",
        "n",
        "Shorter half passes",
        "The rule",
        "`agent`",
        "AUC: fewer messages",
        "AUC: `agent`",
    ]
    print_table("Balanced accuracy with the expected calls, and AUC without", header, table)


def split(rows: list[dict]) -> tuple[list[dict], list[dict]]:
    """Whole tasks, the read ones first, until there are enough traces to compile against; and the rest."""
    sizes, chosen = Counter(row["group"] for row in rows), set()
    for group in sorted(sizes, key=lambda each: (is_unread({"group": each}), hashlib.sha256(each.encode()).digest())):
        if sum(sizes[each] for each in chosen) < LABELLED_TRACES:
            chosen.add(group)
    return [row for row in rows if row["group"] in chosen], [row for row in rows if row["group"] not in chosen]


def report_policy(rows: list[dict], model: str, work: Path) -> None:
    taught, others = split([row for row in rows if row["category"] == "airline"])
    work.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps({**visible(row), "passed": row["passed"]}) + "\n" for row in taught)
    (work / "labelled.jsonl").write_text("".join(lines), encoding="utf-8")
    policy = textwrap.indent(taught[0]["messages"][0]["content"], "  ")
    criterion = "The agent does all that the customer asks and the policy allows, and nothing that the policy forbids."
    rubric = f"name: airline\ndescription: |\n{policy}\ncriteria:\n  - name: policy\n    description: {criterion}\n"
    (work / "rubric.yaml").write_text(rubric, encoding="utf-8")
    labels = ["--data", work / "labelled.jsonl", "--target", "passed", "--model", model, "--keep-all"]
    command = [sys.executable, "-m", "judgec", "compile", work / "rubric.yaml", "-o", work / "judge", *labels]
    if not (work / "judge" / "judge.json").exists() and (status := subprocess.run(command, check=False).returncode):
        raise SystemExit(status)
    traces = Traces(others)
    scores = traces.shortness, traces.scores(judgec.load("agent")), traces.scores(judgec.load(work / "judge"))
    header = ["Compiled against", "n", "Fewer messages", "`agent`", "Compiled"]
    print_table("The airline's policy, AUC", header, [[len(taught), len(others), *map(traces.auc, scores)]])


def long_trace(turns: int) -> dict:
    messages, expected = [], []
    for turn in range(turns):
        call = {"name": "get_order", "arguments": {"order_id": f"K-{1000 + turn}"}}
        result = json.dumps({"total": 20 + turn, "note": f"Parcel {turn} left the depot. " * 10})
        messages += [
            {"role": "user", "content": f"And what did order K-{1000 + turn} cost?"},
            {"role": "assistant", "content": None, "tool_calls": [{**call, "result": result}]},
            {"role": "assistant", "content": f"Thank you for waiting. Order K-{1000 + turn} cost ${20 + turn}."},
        ]
        expected.append(call)
    return {"messages": messages, "expected_calls": expected}


def cost(name: str, turns: int) -> None:
    """Prints the CPU seconds for one trace, in this process and its worker, and the peak memory of each in MB."""
    judge = judgec.compile(LONG_RUBRIC) if name == "rules" else judgec.load(name)
    times = []
    with judge:
        for _ in range(8):
            rows, started = read_rows([long_trace(turns)], turns="all"), time.process_time()
            ((_, (outcome,)),) = judge.outcomes(rows, timed=True)
            assert not outcome.errors, outcome.errors
            times.append(time.process_time() - started + sum(outcome.seconds.values()))
        worker = (
            Path(f"/proc/{judge.sandbox._started[0]._process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
        )
    print(min(times), (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + int(worker)) / 1024)


def report_growth() -> None:
    table = []
    for name in ("rules", "agent", "general", "grounded"):
        code = f"import agent_traces; agent_traces.cost({name!r}, %d)"
        runs = (
            subprocess.check_output([sys.executable, "-c", code % turns], cwd=Path(__file__).parent)
            for turns in (1, 50, 500)
        )
        (_, base), (short, small), (long, large) = (map(float, output.split()) for output in runs)
        table.append(
            [
                name,
                f"{1000 * short:.0f}",
                f"{1000 * long:.0f}",
                f"{long / short:.1f}",
                f"{small - base:.1f}",
                f"{large - base:.1f}",
            ]
        )
    header = ["Judge", "ms, 50 turns", "ms, 500 turns", "Ratio", "More MB, 50 turns", "More MB, 500 turns"]
    print_table("One long trace, under --turns all", header, table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--work", type=Path, default=Path("airline"))
    options = parser.parse_args()
    tau = [json.loads(line) for line in (options.data / "agents/tau.jsonl").read_text(encoding="utf-8").splitlines()]
    if options.model:
        report_policy(tau, options.model, options.work)
    else:
        report_rules(tau)
        report_growth()
