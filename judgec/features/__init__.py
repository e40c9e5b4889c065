"""What a sealed worker asks its parent for: entailment from a local model, and runs of a row's tests."""
