"""A compiler for evaluation rubrics."""
