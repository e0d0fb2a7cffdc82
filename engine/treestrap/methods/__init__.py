"""The numbers: statistics, weights, resampling and intervals."""
