"""A run from its first row to its last: escalation, resuming and Ray."""
