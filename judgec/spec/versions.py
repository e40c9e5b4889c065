"""The version of the kit's behaviour, which manifests and results record."""

# Raise this whenever an existing kit output changes; tests/kit/test_golden.py notices.
KIT_VERSION = 1
