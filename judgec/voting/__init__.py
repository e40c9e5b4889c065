"""Learning a judge's weights: from labels, from agreement, or by majority."""
