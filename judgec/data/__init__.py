"""Users' files in, results out."""
