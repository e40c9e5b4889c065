"""Judging with an LLM: directly, by the crowd method, and by types of issue."""
