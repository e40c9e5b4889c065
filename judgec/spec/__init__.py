"""Plain data and its formats: rubrics, manifests, rows and results."""
