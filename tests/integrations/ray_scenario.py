"""Run by test_ray.py in a process of its own, since Ray fixes its addresses when it is first imported."""

import ipaddress
import json
import os
import sys
from pathlib import Path
from unittest import mock

import psutil

import judgec
from judgec.cli.main import main
from judgec.data import read_rows
from judgec.integrations.batches import JudgeBatch
from judgec.running.ray_engine import cluster, run_on_ray
from judgec.spec.files import home


def descendants():
    for process in psutil.Process().children(recursive=True):
        try:
            yield process, " ".join(process.cmdline()), process.net_connections("inet")
        except psutil.Error:
            continue


def asks_the_clouds():
    """Whether Ray's own start-up code, given the home that its server has, would turn to a metadata server."""
    from ray._common.usage import usage_lib

    server = next(process for process, command, _ in descendants() if "UsageStatsHead" in command)
    assert server.environ()["RAY_USAGE_STATS_ENABLED"] == "0"
    with mock.patch.object(usage_lib, "get_cloud_from_metadata_requests") as ask:
        usage_lib.get_cluster_config_to_report(str(Path(server.environ()["HOME"], "ray_bootstrap_config.yaml")))
    return ask.called


def caches():
    """Where local models and their answers are looked for."""
    return os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"), str(home())


def is_loopback(host):
    address = ipaddress.ip_address(host)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


judge_folder, slow_program = sys.argv[1:]
with cluster(2) as ray:
    seen = {"asks_the_clouds": asks_the_clouds(), "killed": 0}
    seen["has_the_users_caches"] = ray.get(ray.remote(caches).remote()) == caches()
    main(["run", judge_folder, "shards", "-o", "ray.jsonl", "--engine", "ray", "--reasons"], standalone_mode=False)
    hosts = {end.ip for *_, sockets in descendants() for each in sockets for end in (each.laddr, each.raddr) if end}
    seen["on_loopback"] = sorted({is_loopback(host) for host in hosts})

    seen["after_kill"] = []
    for row, result in run_on_ray(judgec.load(slow_program), read_rows("many.jsonl"), skip=7):
        if not seen["killed"]:
            for worker in [process for process, command, _ in descendants() if command.startswith("ray::FlatMap")][:1]:
                worker.kill()
                seen["killed"] += 1
        seen["after_kill"].append([row.id, result.score])

    batches = ray.data.read_parquet("shards/part-2.parquet").map_batches(JudgeBatch(judge_folder), batch_size=2)
    seen["batches"] = sorted([row["n"], row["judge_score"]] for row in batches.take_all())
Path("seen.json").write_text(json.dumps(seen))
