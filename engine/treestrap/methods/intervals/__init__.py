"""Intervals: each turns an estimate and its replicates into two limits."""
