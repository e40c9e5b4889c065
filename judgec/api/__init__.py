"""The functions of `judgec`, one module for each. The commands call these."""
