"""One column: its cells, what they mean, and what they leave open."""
