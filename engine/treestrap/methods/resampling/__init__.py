"""Resampling schemes: each turns a random generator into a batch of count rows."""
