"""Showing phrases in a station's language. `rules.phrases` says how text is marked."""
