"""Named, immutable versions of judges, the bundled ones included."""
