"""Label model, fitting, calibration and statistics, in NumPy."""
