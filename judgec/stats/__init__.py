"""Intervals, resampling, agreement, calibration and selective bounds, in NumPy."""
