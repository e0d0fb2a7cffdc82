"""Figures of the survey itself."""
