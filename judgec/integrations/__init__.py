"""One thin module for each host. Each imports its host only when it is itself imported."""
