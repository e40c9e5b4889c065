"""Reports as single HTML files that work offline, and the parts that the studio shares with them."""
