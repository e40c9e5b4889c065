"""Rubric to judge: parse, plan, synthesize, link."""
