"""A survey that is still to be run: its size by formula, and what it would give."""
