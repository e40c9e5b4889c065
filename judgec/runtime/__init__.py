"""The policy, and the sandboxed workers that run judge programs."""
