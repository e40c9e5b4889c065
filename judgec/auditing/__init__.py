"""Checks of a judge's source, its behaviour, and how easily it is gamed."""
