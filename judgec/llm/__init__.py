"""One client for every model backend, with its cache and budget."""
