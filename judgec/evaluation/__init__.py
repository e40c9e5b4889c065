"""Judges against labels: splits, fitting, trust, ranking and gates."""
