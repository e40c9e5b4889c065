"""Rubric to judge: plan, synthesize, link."""
