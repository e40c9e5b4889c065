import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest
from support.host_judges import judgec, write_rows

from judgec.integrations.batches import JudgeBatch

REPLIES = ["skip", "crash", None, "one", "two words"]
SCORES = [None, None, None, 1.0, 0.75]
SLOW = """
def judge(case):
    for _ in range(30_000):
        pass
    return len(str(case.response)) / 100
"""


@pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
def test_a_real_cluster_gives_local_results_even_when_a_worker_dies(folder, tmp_path):
    (tmp_path / "shards").mkdir()
    records = [{"n": n, "response": reply} for n, reply in enumerate(REPLIES)]
    lines = write_rows(tmp_path / "shards/part-10.jsonl", records * 90)
    lines.write_text(lines.read_text() + "not JSON\n")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), tmp_path / "shards/part-2.parquet")
    write_rows(tmp_path / "many.jsonl", [{"response": "x" * (n % 100)} for n in range(1600)])
    (tmp_path / "slow.py").write_text(SLOW)

    scenario = Path(__file__).with_name("ray_scenario.py")
    assert subprocess.check_output([sys.executable, scenario, folder, "slow.py"], timeout=400) == b""

    seen = json.loads(Path("seen.json").read_text())
    assert (seen["asks_the_clouds"], seen["on_loopback"], seen["killed"]) == (False, [True], 1)
    assert seen["has_the_users_caches"]
    judgec("run", folder, "shards", "-o", "local.jsonl", "--reasons")
    assert Path("ray.jsonl").read_bytes() == Path("local.jsonl").read_bytes()
    assert seen["after_kill"] == [[n + 1, n % 100 / 100] for n in range(7, 1600)]
    assert seen["batches"] == [list(each) for each in enumerate(SCORES)]


def test_ray_refuses_what_its_workers_cannot_read(folder, tmp_path):
    data = write_rows(tmp_path / "a.jsonl", [{"id": 1, "response": "one"}])
    result = judgec("run", folder, data, "--versus", data, "--engine", "ray")
    assert (result.exit_code, "read the data from files" in result.stderr) == (2, True)


def test_datasets_map_keeps_types_when_a_batch_has_no_score(judge):
    datasets = pytest.importorskip("datasets")
    data = datasets.Dataset.from_dict({"text": REPLIES})
    judged = data.map(JudgeBatch(judge, mapping={"response": "text"}), batched=True, batch_size=1)
    assert (list(judged["text"]), list(judged["judge_score"])) == (REPLIES, SCORES)
    assert list(judged["judge_status"]) == ["abstain", "error", "error", "ok", "ok"]


def test_a_batch_of_pairs(judge):
    table = JudgeBatch(judge)({"chosen": ["one"], "rejected": ["two words"]})
    assert table.select(["judge_winner", "judge_score_b"]).to_pylist() == [{"judge_winner": "a", "judge_score_b": 0.75}]
