"""`judgec studio`: a local web app for labelling rows, refitting, and editing programs."""
