"""Terminal and HTML views, and the studio."""
