"""The Population size page."""
