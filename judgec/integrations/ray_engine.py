"""The Ray engine, for pipelines that drive it themselves."""

from judgec.running.ray_engine import cluster, run_on_ray

__all__ = ["cluster", "run_on_ray"]
