"""One module for each command; each defines `command` and imports heavy libraries inside it."""
