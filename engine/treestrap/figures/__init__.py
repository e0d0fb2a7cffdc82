"""Figures, described once as plain data. The window and matplotlib each draw them."""
