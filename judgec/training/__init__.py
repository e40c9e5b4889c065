"""Preference data, and reward models distilled from it."""
