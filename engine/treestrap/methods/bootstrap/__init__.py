"""Run an analysis: plan it, draw its replicates in batches, and sum them up."""
